import DmiWorker
