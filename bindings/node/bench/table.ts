export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

export function row(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export function heading(...cells: string[]): void {
  console.log();
  row(...cells);
  row('---', ...cells.slice(1).map(() => '---:'));
}

export function ms(time: number): string {
  return `${time.toFixed(2)} ms`;
}

export function target(text: string, met: boolean): string {
  return met ? text : `${text} (missed)`;
}
