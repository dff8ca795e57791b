import { defaultPayloadConverter, type Payload, type PayloadConverter } from '@temporalio/common';

/** The SDK decodes a signal before any handler sees it, and would stop the workflow at bytes that are not JSON. */
export const payloadConverter: PayloadConverter = {
  toPayload: (value) => defaultPayloadConverter.toPayload(value),
  fromPayload<Value>(payload: Payload): Value {
    try {
      return defaultPayloadConverter.fromPayload(payload);
    } catch {
      return undefined as Value;
    }
  },
};
