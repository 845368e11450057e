/** The four ways to bring in tiles. */

import { catalog } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { checkSize, example, upload } from "../core/files.js";
import { transient } from "../core/redraw.js";
import { call, job, uploadPhoto } from "../core/server.js";
import { counted } from "../core/words.js";
import { button, fileButton, numberField, row, selectField } from "../parts/controls.js";
import { go, help, linkButton, panel } from "../parts/layout.js";
import { errorNotice, notice } from "../parts/notices.js";
import { reading } from "./photo-reading.js";
import { takeUp, work } from "./work.js";

const form = transient({
  count: 36,
  sides: 6,
  file: /** @type {File | null} */ (null),
  settings: /** @type {[string, string][]} */ ([]),
});

export function startScreen() {
  const { draft, photos } = work.state;
  const links = row(
    draft && linkButton(`Go on with my ${counted(draft.tiles.length, "tile")}`, "dragon/tiles"),
    photos.length > 0 && linkButton("Go on with my photo", "dragon/photo"),
  );
  return [
    (draft || photos.length > 0) && h("div.resume", {}, links),
    work.actionsWaiting > 0 && notice("info", "Opening…"),
    h("div.cards.two", {}, photoPanel(), filePanel(), emptyPanel(), examplePanel()),
  ];
}

export function photoPanel() {
  const options = { class: "primary", accept: "image/*,.heic", multiple: true };
  return panel(
    "From a photo",
    help(
      "The quickest way, and the only one that goes by the printed picture. Lay the tiles face " +
        "up and a little apart on a plain table, and shoot from above with no flash.",
    ),
    row(
      fileButton("Choose photos", (files) => work.act("photo", () => openPhotos(files)), options),
    ),
    errorNotice(work.errorAt("photo")),
  );
}

function filePanel() {
  /** @param {File | null} file @param {[string, string][]} settings */
  const open = (file, settings) => {
    Object.assign(form, { file, settings });
    if (!file) return;
    const isPhoto = /^image\/(?!svg)/.test(file.type);
    work.act("file", () => (isPhoto ? openPhotos([file]) : openFile(file, settings)));
  };
  return panel(
    "From a file",
    help("A tile set, a piece list or a spreadsheet: whatever “tabletop dragon solve” reads."),
    row(fileButton("Open a tile set", ([file]) => open(file, []))),
    errorNotice(work.errorAt("file"), (key, value) =>
      open(form.file, [...form.settings, [key, value]]),
    ),
  );
}

function emptyPanel() {
  const shapes = [
    ["6", "Dominoes"],
    ["4", "Squares"],
  ];
  const begin = () => work.act("empty", () => openNew({ count: form.count, sides: form.sides }));
  return panel(
    "From empty tiles",
    help("Set each edge by clicking, or as fast as you can type. A box of Snap has 36 dominoes."),
    row(
      selectField("Shape", String(form.sides), shapes, (sides) =>
        Object.assign(form, { sides: Number(sides), count: sides === "6" ? 36 : 9 }),
      ),
      numberField("How many", form.count, (count) => Object.assign(form, { count: count || 1 })),
      button("Start typing", begin),
    ),
    errorNotice(work.errorAt("empty")),
  );
}

function examplePanel() {
  /** @param {string} label @param {() => Promise<void>} open */
  const offer = (label, open) => button(label, () => work.act("example", open));
  return panel(
    "From an example",
    help("These sets are made by this project; they are not the tiles in the box."),
    row(
      offer("36 dragons", () => openNew({})),
      offer("9 animal squares", async () => openFile(await example("animals.tiles"), [])),
      offer("Photo of dragons", async () => openPhotos([await example("photo-dragons.jpg")])),
      offer("Photo of squares", async () => openPhotos([await example("photo-squares.jpg")])),
    ),
    errorNotice(work.errorAt("example")),
  );
}

/** @param {File[]} files */
async function openPhotos(files) {
  const photos = [];
  for (const file of files) {
    checkSize(file, catalog.photoBytes);
    photos.push(await uploadPhoto(file));
  }
  reading.ask(null);
  work.edit({ photos, fixes: [], photoSize: "", photoKind: "" });
  go("dragon/photo");
}

/** @param {File} file @param {[string, string][]} settings */
async function openFile(file, settings) {
  const { draft, notes } = await job("tiles.open", { file: await upload(file), settings });
  takeUp(draft);
  work.notes = notes;
  go("dragon/tiles");
}

/** @param {object} request */
async function openNew(request) {
  takeUp((await call("tiles.new", request)).draft);
  go("dragon/tiles");
}
