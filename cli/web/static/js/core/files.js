/** Files on their way in and out. */

import { catalog } from "./catalog.js";
import { Refusal, send } from "./server.js";

/** @param {File} file @param {number} limit */
export function checkSize(file, limit) {
  if (file.size <= limit) return;
  const cause = `larger than the page's limit of ${limit.toLocaleString("en")} bytes`;
  throw new Refusal({ message: `${file.name}: ${cause}` });
}

/**
 * A file as an action takes it. Its bytes go as they are, since the library knows the encodings.
 * @param {File} file
 * @returns {Promise<{name: string, content: string}>}
 */
export function upload(file) {
  checkSize(file, catalog.fileBytes);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      const content = String(reader.result).split(";base64,")[1] ?? "";
      resolve({ name: file.name, content });
    };
    reader.onerror = () => reject(new Refusal({ message: `${file.name}: cannot be read` }));
    reader.readAsDataURL(file);
  });
}

/** @param {string} name one of the examples that come with the page */
export async function example(name) {
  const response = await send(`static/examples/${name}`);
  return new File([await response.blob()], name);
}

/**
 * @param {string} name
 * @param {string | object} content text, a data URL, a JSON value, or a function that fetches one
 */
export async function download(name, content) {
  if (typeof content === "function") content = await content();
  const text = typeof content === "string" ? content : `${JSON.stringify(content, null, 1)}\n`;
  const link = document.createElement("a");
  link.download = name;
  link.href = name.endsWith(".jpg") ? text : URL.createObjectURL(new Blob([text]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
