from lsp_proxy.main import main

main()
