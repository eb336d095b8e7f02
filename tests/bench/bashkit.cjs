// Times one job in bashkit, as measure.php does in BashBox: node bashkit.cjs PACKAGE JOB
const { createHash } = require('node:crypto');
const fs = require('node:fs');

const { Bash } = require(`${process.argv[2]}/index.cjs`);
const { workload, folder, stopwatch } = JSON.parse(process.argv[3]);

const files = {};
function load(path) {
    if (fs.statSync(`${folder}/${path}`).isDirectory()) {
        fs.readdirSync(`${folder}/${path}`).forEach((name) => load(`${path}/${name}`));
    } else {
        files[`/home/user/${path}`] = fs.readFileSync(`${folder}/${path}`, 'utf8');
    }
}
workload.inputs.forEach(load);

const many = 1e9;
const limits = { maxCommands: many, maxLoopIterations: many, maxTotalLoopIterations: many, maxOutputBytes: many };
const options = { files, ...limits };
new Bash(options).executeSync('true');
console.log();

let best = Infinity;
let stdout;
const stop = performance.now() + 1000 * stopwatch.seconds;
for (let run = 0; run === 0 || performance.now() < stop; run++) {
    const ready = workload.group === 'call' ? null : new Bash(options);
    const start = performance.now();
    stdout = (ready ?? new Bash(options)).executeSync(`${workload.script}\n# ${run}`).stdout;
    best = Math.min(best, performance.now() - start);
}
console.log(JSON.stringify({ seconds: best / 1000, digest: createHash('md5').update(stdout).digest('hex') }));
