// A bar for each stone count, shared out among the classes.

const CLASS_COLOURS = { L: "#1f5fbf", "N+": "#4f7fc4", "P+": "#2b8a9e", N: "#3f8f4a", D: "#777777",
  P: "#8455a8", "P-": "#a8672b", "N-": "#cf6a5f", R: "#c8372d" };

function drawChart(game) {
  const order = Object.keys(CLASS_COLOURS);
  const classes = [...game.classes].sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  const tiers = classes[0].counts.map((_, stones) => stones)
    .filter((stones) => classes.some(({ counts }) => counts[stones] !== "0"));
  const [width, height, margin] = [byId("census").clientWidth, 180, 40];
  const step = (width - margin) / tiers.length;
  const parts = [0, 50, 100].map((share) => svg("text", { x: 17, y: height * (1 - share / 100) }, `${share}%`));
  tiers.forEach((stones, place) => {
    const total = classes.reduce((sum, { counts }) => sum + Number(counts[stones]), 0);
    const x = margin + place * step;
    let y = height;
    for (const { name, counts } of classes.filter((one) => one.counts[stones] !== "0")) {
      const tall = height * Number(counts[stones]) / total;
      y -= tall;
      parts.push(svg("rect", { x, y, width: step * 0.92, height: tall, fill: CLASS_COLOURS[name] },
        svg("title", {}, `${stones} stones: ${grouped(counts[stones])} are ${name}`)));
      if (tall > 14 && step > 18) parts.push(svg("text", { class: "class", x: x + step * 0.46, y: y + tall / 2 }, name));
    }
    if (place % Math.ceil(26 / step) === 0) parts.push(svg("text", { x: x + step * 0.46, y: height + 12 }, stones));
  });
  byId("chart").setAttribute("viewBox", `0 -8 ${width} ${height + 30}`);
  byId("chart").replaceChildren(...parts);
  byId("key").replaceChildren(...classes.map(({ name, words }) =>
    html("li", {}, html("i", { style: `background: ${CLASS_COLOURS[name]}` }), `${name}: ${words}`)));
  const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  byId("counts").replaceChildren(row("th", ["stones", ...classes.map(({ name }) => name)]),
    ...tiers.map((stones) => row("td", [stones, ...classes.map(({ counts }) => grouped(counts[stones]))])));
}
