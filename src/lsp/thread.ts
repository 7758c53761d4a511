/** Runs a `Service` on a worker thread. A worker that is ended, or that crashes, is replaced at the next call. */
import { type MessagePort, Worker } from "node:worker_threads";
import { type Endpoint, expose, type Remote, wrap } from "comlink";
import { Service } from "./service.js";

/** Node's ports have the browser's methods too, though with types of their own. */
const asEndpoint = (port: MessagePort): Endpoint => port as unknown as Endpoint;

export function answerCalls(parent: MessagePort): void {
  parent.once("message", (port: MessagePort) => expose(new Service(), asEndpoint(port)));
}

/** Outdated work is given this long to end by itself, because a new worker is slow at first. */
const PATIENCE_MS = 2000;

export class Thread {
  private running?: { worker: Worker; service: Remote<Service>; calls: Set<(error?: Error) => void> };

  get isBusy(): boolean {
    return (this.running?.calls.size ?? 0) > 0;
  }

  /** The answer is undefined if the worker is ended first. */
  ask<T>(question: (service: Remote<Service>) => Promise<T>): Promise<T | undefined> {
    this.running ??= this.start();
    const { service, calls } = this.running;
    return new Promise((resolve, reject) => {
      const abandon = (error?: Error): void => (error ? reject(error) : resolve(undefined));
      calls.add(abandon);
      question(service)
        .finally(() => calls.delete(abandon))
        .then(resolve, reject);
    });
  }

  /** Says that the work under way is outdated. The worker is ended if that work goes on for long. */
  hurry(): void {
    const outdated = [...(this.running?.calls ?? [])];
    setTimeout(() => outdated.some((call) => this.running?.calls.has(call)) && this.end(), PATIENCE_MS).unref();
  }

  end(error?: Error): void {
    for (const abandon of this.running?.calls ?? []) abandon(error);
    void this.running?.worker.terminate();
    this.running = undefined;
  }

  private start(): NonNullable<Thread["running"]> {
    const worker = new Worker(new URL(import.meta.url), { execArgv: [] });
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(port2, [port2 as unknown as MessagePort]);
    worker.on("error", (error) => this.running?.worker === worker && this.end(error));
    return { worker, service: wrap<Service>(port1), calls: new Set() };
  }
}
