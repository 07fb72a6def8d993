/** The worker's entry. The first message is the library's module, and each later one is a call. */
import { messageOf } from './common';
import { OpenFile } from './open-file';
import { Survey } from './survey';

export interface Services {
  file: OpenFile;
  survey: Survey;
}

export interface Request {
  id: number;
  service: keyof Services;
  method: string;
  values: unknown[];
}

export type Response =
  { id: number; value: unknown } | { id: number; failure: string } | { progress: number };

type Methods = Record<string, (...values: unknown[]) => unknown>;

/** Pixels are handed over instead of copied. */
function respond(response: Response, value?: unknown): void {
  const rgba = (value as { rgba?: Uint8Array } | undefined)?.rgba;
  postMessage(response, { transfer: rgba ? [rgba.buffer] : [] });
}

async function serve(services: Services, { id, service, method, values }: Request): Promise<void> {
  try {
    const value = await (services[service] as unknown as Methods)[method]?.(...values);
    respond({ id, value }, value);
  } catch (error) {
    respond({ id, failure: error instanceof RangeError ? 'out of memory' : messageOf(error) });
  }
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  const file = new OpenFile(module, (progress) => respond({ progress }));
  const services = { file, survey: new Survey(file) };
  onmessage = ({ data }: MessageEvent<Request>) => void serve(services, data);
};
