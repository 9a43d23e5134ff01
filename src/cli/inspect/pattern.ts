import { formatOf } from '../../life/formats/detect.js';
import { patternText } from '../../life/formats/read.js';
import { readPattern } from '../../life/index.js';
import { patternData, patternRows, table } from '../life/describe.js';
import type { Inspector } from './inspector.js';

/** Lines of a pattern's comments that are shown in words. JSON has them all. */
const SHOWN_COMMENTS = 12;

export const inspect: Inspector = (file, bytes, { limit: limits }) => {
  const text = patternText(bytes, { file, limits });
  if (!formatOf(text)) return undefined;
  const pattern = readPattern(text, { file, limits });
  const { format, name, comments } = pattern;
  const shown =
    comments.length > SHOWN_COMMENTS ? [...comments.slice(0, SHOWN_COMMENTS), '…'] : comments;
  const title = `${name ?? file}: a Life pattern in ${format} format`;
  return {
    data: {
      kind: 'pattern',
      clips: [],
      format,
      name: name ?? null,
      ...patternData(pattern),
      comments,
    },
    words: [title, table(patternRows(pattern)), ...(shown.length ? ['', ...shown] : [])].join('\n'),
  };
};
