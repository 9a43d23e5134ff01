import { createScene, memoryFiles } from 'astir';
import { readTrace, type Trace } from 'astir/check';
import { analyse } from '../../src/check/analyse.js';
import { reportOf } from '../../src/check/report/report.js';
import { messageOf } from '../../src/core/error.js';
import { recordScene } from '../../src/scene/record/index.js';
import type { CheckJob, CheckNews } from './check-job.js';

const tell = (news: CheckNews): void => postMessage(news);

async function traceOf(job: CheckJob): Promise<Trace> {
  if ('trace' in job) return readTrace(job.trace, { file: job.name });
  const files = memoryFiles(Object.fromEntries(job.files));
  const scene = await createScene(job.text, { file: job.name, files });
  return recordScene(scene, { seconds: job.seconds, onProgress: (progress) => tell({ progress }) });
}

addEventListener('message', ({ data: job }: MessageEvent<CheckJob>) => {
  traceOf(job)
    .then((trace) => analyse(trace, {}))
    .then((analysis) => tell({ result: analysis.result, report: reportOf(analysis, job.name) }))
    .catch((error: unknown) => tell({ failure: messageOf(error) }));
});
