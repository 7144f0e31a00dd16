// Lists the files that the user selects or drops, each as { file, name }.

const compareNames = new Intl.Collator(undefined, { numeric: true }).compare;
const UNREADABLE_FILE = { arrayBuffer: () => Promise.reject() };

// Returns the files of the file `input` element.
export function listSelectedFiles(input) {
  const files = [...input.files].map(file => ({ file, name: file.webkitRelativePath || file.name }));
  return input.webkitdirectory ? sortVisibleFiles(files) : files;
}

// Resolves to the files of a drop event's `dataTransfer`. Directories are listed recursively.
export async function listDroppedFiles(dataTransfer) {
  return (await Promise.all([...dataTransfer.items].map(listItemFiles))).flat();
}

async function listItemFiles(item) {
  const entry = item.webkitGetAsEntry();
  if (entry?.isDirectory) return sortVisibleFiles(await listEntryFiles(entry));
  const file = item.getAsFile();
  return file ? [{ file, name: file.name }] : [];
}

async function listEntryFiles(entry) {
  const name = entry.fullPath.slice(1);
  if (entry.isFile) return [{ name, file: await new Promise(resolve => entry.file(resolve, () => resolve(UNREADABLE_FILE))) }];
  const reader = entry.createReader();
  let files = [];
  // readEntries returns about 100 entries per call, and an empty array at the end.
  while (true) {
    const entries = await new Promise(resolve => reader.readEntries(resolve, () => resolve(null)));
    if (!entries) return [...files, { name, file: UNREADABLE_FILE }];
    if (!entries.length) return files;
    files = files.concat((await Promise.all(entries.map(listEntryFiles))).flat());
  }
}

// Sorts a directory's `files` by name, and removes the hidden ones.
function sortVisibleFiles(files) {
  return files.filter(({ name }) => !name.includes("/.")).sort((a, b) => compareNames(a.name, b.name));
}
