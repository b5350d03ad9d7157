// Files that are dropped anywhere on the page.

export interface Takers {
  level(file: File): void;
  rom(file: File): void;
  movies(files: File[]): void;
}

const ROM = /\.(nes|unh|unf|zip|7z|gz)$/i;
const MOVIE = /\.(fm2|fm3|bk2|tasproj|fcm|mmo)(\.(gz|zip))?$/i;

/** A zone says what a file is meant as, and elsewhere its name does. */
function kindOf({ name }: File, zone: string | null | undefined): string {
  return MOVIE.test(name) ? "movie" : (zone ?? (ROM.test(name) ? "rom" : "level"));
}

export function startDrop({ level, rom, movies }: Takers): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") === true;
  const glow = (isOn: boolean): boolean => document.body.classList.toggle("dragging", isOn);
  addEventListener("dragover", (event) => glow(hasFiles(event)) && event.preventDefault());
  addEventListener("dragleave", () => glow(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    glow(false);
    const zone =
      event.target instanceof Element ? event.target.closest("[data-drop]")?.getAttribute("data-drop") : null;
    const of = (kind: string): File[] =>
      [...(event.dataTransfer?.files ?? [])].filter((file) => kindOf(file, zone) === kind);
    of("level").forEach(level);
    of("rom").forEach(rom);
    if (of("movie").length > 0) movies(of("movie"));
  });
}
