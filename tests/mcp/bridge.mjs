// Lends the official TypeScript client to the tests: node bridge.mjs SDK_MAJOR SERVER_AS_JSON
// Each line of input is [method, argument], and each line of output is {result} or {thrown}.
import { createInterface } from "node:readline";

const [major, server] = process.argv.slice(2);
const modules = {
  1: ["@modelcontextprotocol/sdk/client/index.js", "@modelcontextprotocol/sdk/client/stdio.js"],
  2: ["@modelcontextprotocol/client", "@modelcontextprotocol/client/stdio"],
};
const [{ Client }, { StdioClientTransport }] = await Promise.all(modules[major].map((name) => import(name)));

const client = new Client({ name: "tests", version: "1" });
const options = { timeout: 400_000 };
await client.connect(new StdioClientTransport(JSON.parse(server)), options);
// The client checks results against the schemas that it has listed.
await client.listTools();

const methods = {
  listTools: () => client.listTools(),
  readResource: (params) => client.readResource(params),
  callTool: (params) => (major === "1" ? client.callTool(params, undefined, options) : client.callTool(params, options)),
};
for await (const line of createInterface({ input: process.stdin })) {
  const [method, params] = JSON.parse(line);
  const answer = await methods[method](params).then(
    (result) => ({ result }),
    (error) => ({ thrown: String(error) }),
  );
  console.log(JSON.stringify(answer));
}
await client.close();
