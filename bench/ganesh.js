// Draws `job` (see ganesh.cpp) with Chromium's 2D canvas, and logs the times.
const context = new OffscreenCanvas(job.width, job.height).getContext("2d", {willReadFrequently: false});
const paths = job.strokes.map(({points}) => {
    const path = new Path2D();
    path.moveTo(points[0], points[1]);
    for (let i = 2; i < points.length; i += 6) {
        path.bezierCurveTo(...points.slice(i, i + 6));
    }
    return path;
});

function timeFrame(view) {
    const start = performance.now();
    context.resetTransform();
    context.fillStyle = job.background;
    context.fillRect(0, 0, job.width, job.height);
    context.setTransform(...view);
    context.lineWidth = job.strokes[0].width;
    context.lineCap = job.strokes[0].cap;
    context.lineJoin = job.strokes[0].join;
    job.strokes.forEach(({color}, i) => {
        context.strokeStyle = color;
        context.stroke(paths[i]);
    });
    context.getImageData(0, 0, 1, 1); // Waits for the device.
    return performance.now() - start;
}

// The browser is still starting when the page loads.
setTimeout(() => {
    const times = job.views.map(timeFrame);
    const bytes = context.getImageData(0, 0, job.width, job.height).data;
    const brightness = bytes.reduce((sum, byte) => sum + byte, 0) / bytes.length;
    const version = navigator.userAgent.match(/Chrome\/(\d+)/)[1];
    console.log(`RESULT ${JSON.stringify({times, brightness, version})} END`);
}, 3000);
