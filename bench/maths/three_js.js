// Times three.js's getPointAt on the job from standard input. See three_js.hpp.
const THREE = require("three");
const job = JSON.parse(require("fs").readFileSync(0, "utf8"));

const curves = job.paths.map((knots) => new THREE.CatmullRomCurve3(knots.map(([x, y]) => new THREE.Vector3(x, y, 0))));
curves.forEach((curve) => curve.getLength()); // Builds its table.

const answers = new Float64Array(2 * curves.length * job.shares.length);
const target = new THREE.Vector3();

function timePass() {
  const start = process.cpuUsage();
  let i = 0;
  for (const curve of curves) {
    for (const share of job.shares) {
      curve.getPointAt(share, target);
      answers[i++] = target.x;
      answers[i++] = target.y;
    }
  }
  const spent = process.cpuUsage(start);
  return (1000 * (spent.user + spent.system)) / (answers.length / 2);
}

const times = Array.from({ length: job.passes }, timePass).sort((a, b) => a - b);
const points = Array.from({ length: answers.length / 2 }, (_, i) => [answers[2 * i], answers[2 * i + 1]]);
console.log(JSON.stringify({ name: `three.js r${THREE.REVISION}`, nanoseconds: times[job.passes >> 1], points }));
