export const DEFAULT_PORT = 8420;

export const DEFAULT_URL = `http://127.0.0.1:${DEFAULT_PORT}`;
