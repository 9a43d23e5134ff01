/**
 * Writes what each entry point exports, as TypeScript declares it, to `api/`. With `--check` it
 * writes nothing, and fails if the checked-in report differs. Run it after a build.
 */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import ts from 'typescript';
import { entryPoints, ROOT } from './paths.js';

const DIST = join(ROOT, 'dist');
const entries = entryPoints().map(([name, source]) => ({
  name,
  file: join(DIST, relative(join(ROOT, 'src'), source)).replace(/\.ts$/, '.d.ts'),
}));
const program = ts.createProgram(
  entries.map(({ file }) => file),
  { module: ts.ModuleKind.NodeNext, skipLibCheck: true },
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

function resolved(symbol: ts.Symbol): ts.Symbol {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

function ownDeclarations(symbol: ts.Symbol): ts.Declaration[] {
  return (symbol.declarations ?? []).filter(
    (node) =>
      resolve(node.getSourceFile().fileName).startsWith(DIST) &&
      !ts.isNamespaceImport(node) &&
      !ts.isSourceFile(node) &&
      (ts.isVariableDeclaration(node) || ts.isSourceFile(node.parent)),
  );
}

function exportsOf(file: string): ts.Symbol[] {
  const source = program.getSourceFile(file);
  const module = source && checker.getSymbolAtLocation(source);
  if (!module) throw new Error(`${file} is missing; run "npm run build" first`);
  return checker.getExportsOfModule(module);
}

function print(symbol: ts.Symbol): string {
  const texts = ownDeclarations(symbol).map((node) => {
    const text = printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
    return ts.isVariableDeclaration(node) ? `const ${text};` : text;
  });
  return texts
    .join('\n')
    .replace(/^(export )?(declare )?/gm, '')
    .replace(/^ +#private;\n/gm, '');
}

/** Types that an export mentions are as much a promise as the export, named or not. */
function mentionedBy(symbols: readonly ts.Symbol[], exported: ReadonlySet<ts.Symbol>): ts.Symbol[] {
  const found = new Set<ts.Symbol>();
  const visit = (node: ts.Node): void => {
    const named = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    const symbol = named && resolved(named);
    if (symbol && !exported.has(symbol) && !found.has(symbol) && ownDeclarations(symbol).length) {
      found.add(symbol);
      ownDeclarations(symbol).forEach(visit);
    }
    node.forEachChild(visit);
  };
  symbols.flatMap(ownDeclarations).forEach(visit);
  return [...found];
}

const byName = (a: ts.Symbol, b: ts.Symbol): number => (a.name < b.name ? -1 : 1);
const everyExport = new Set(entries.flatMap(({ file }) => exportsOf(file).map(resolved)));

function report(name: string, file: string): string {
  const named = exportsOf(file).sort(byName);
  const code = (symbols: ts.Symbol[]): string =>
    `\`\`\`ts\n${symbols.map(print).join('\n\n')}\n\`\`\``;
  const mentioned = mentionedBy(named.map(resolved), everyExport).sort(byName);
  const label = (symbol: ts.Symbol): string => `\`${symbol.name}\``;
  const parts = [`# ${name}`, `Exports: ${named.map(label).join(', ')}`, code(named.map(resolved))];
  if (mentioned.length) parts.push('## Types that these mention', code(mentioned));
  return `${parts.join('\n\n')}\n`;
}

for (const { name, file } of entries) {
  const path = join(ROOT, 'api', `${name.replaceAll('/', '-')}.md`);
  const text = report(name, file);
  if (!process.argv.includes('--check')) {
    mkdirSync(join(ROOT, 'api'), { recursive: true });
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    console.error(`The API of ${name} has changed. Run "npm run api", and read the difference.`);
    process.exitCode = 1;
  }
}
