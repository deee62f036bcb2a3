// Draws each element that has a data-chart attribute. Names from the user's table only ever become text nodes.
(() => {
  "use strict";
  const page = getComputedStyle(document.documentElement);
  const colour = name => page.getPropertyValue("--" + name).trim();
  const lettering = { color: colour("muted"), fontSize: 12, fontFamily: page.fontFamily };

  function written(value, axis, digits) {
    const size = Math.abs(value);
    const number = options => value.toLocaleString("en", { maximumSignificantDigits: digits, ...options });
    if (axis.scale === "category") return axis.labels[value];
    if (axis.scale === "date") return new Date(value).toISOString().slice(0, 16).replace("T00:00", "").replace("T", " ");
    if (axis.scale === "logarithm") return written(10 ** value, {}, 3);
    if (axis.scale === "share") return number({ style: "percent" });
    if (size > 0 && (size < 1e-3 || size >= 1e15)) return number({ notation: "scientific" }).toLowerCase();
    return number(size >= 1e4 && digits > 6 ? { notation: "compact" } : { useGrouping: size >= 1e4 });
  }

  // The library keeps the widths of texts in a plain object, where a label such as __proto__ would do harm.
  const guarded = text => "\u200b" + text;

  function note(text) {
    const element = document.createElement("span");
    element.textContent = text;
    return element;
  }

  // Categories are given by their places, so that no label is ever used as a key.
  function axisOption(axis, upright, room) {
    const category = axis.scale === "category";
    return {
      type: { category: "category", date: "time" }[axis.scale] ?? "value",
      data: category ? axis.labels.map((_, place) => String(place)) : undefined,
      inverse: category && upright,
      scale: true,
      max: axis.scale === "share" ? ({ max }) => (max > 0.8 ? 1 : null) : undefined,
      minInterval: axis.scale === "logarithm" ? 1 : 0,
      splitNumber: Math.max(2, Math.min(8, Math.floor(room / (upright ? 55 : 85)))),
      axisLine: { show: !upright, onZero: false, lineStyle: { color: "#aab3bf" } },
      axisTick: { show: false },
      splitLine: { show: upright, lineStyle: { color: colour("rule") } },
      axisLabel: {
        ...lettering,
        hideOverlap: !category,
        ...(axis.scale !== "date" && { formatter: value => guarded(written(value, axis, 12)) }),
        ...(category && { interval: 0, width: 90, overflow: "truncate" }),
      },
    };
  }

  const placed = (axis, value) => (value !== null && axis.scale === "date" ? 1000 * value : value);

  // Points of no size stretch the axes, and leave the library to choose round ends.
  const unseen = data => ({ type: "scatter", data, symbolSize: 0, silent: true });

  function seriesOptions(series, { x, y }) {
    const color = colour(series.colour);
    const at = (i, value) => [placed(x, series.x[i]), value];
    const data = series.y.map((value, i) => at(i, value));
    const line = (points, lineStyle, more) => ({
      type: "line", data: points, color, symbol: "none", silent: true, lineStyle, ...more,
    });
    switch (series.mark) {
      case "points":
        return [{
          type: "scatter", data, color, z: 4, progressive: 0,
          symbolSize: y.scale === "category" ? 10 : data.length > 300 ? 4 : 5.5,
          itemStyle: { opacity: y.scale === "category" ? 1 : 0.7 },
        }];
      case "spot":
        return [{ type: "scatter", data, color, z: 6, clip: false, symbolSize: 12, itemStyle: { opacity: 1 } }];
      case "bubbles":
        return [{
          type: "scatter", data: data.map((point, i) => [...point, series.z[i]]), color, z: 4, clip: false,
          symbolSize: point => 6 + 18 * Math.sqrt(point[2] / Math.max(...series.z)),
        }];
      case "steps":
        return [line(data, { width: 2 }, { symbol: "circle", symbolSize: 4, silent: false })];
      case "guide":
        return [line(data, { width: 1.2, type: "dashed" }, { z: 5 })];
      case "whiskers":
        return [line(data.flatMap((low, i) => [low, at(i, series.z[i]), at(i, null)]), { width: 1, opacity: 0.2 })];
      case "band": {
        const outline = [...data, ...series.z.map((high, i) => at(i, high)).reverse()];
        return [
          unseen([at(0, Math.min(...series.y)), at(0, Math.max(...series.z))]),
          {
            type: "custom", data: [data[0]], silent: true,
            renderItem: (_, api) => ({
              type: "polygon",
              shape: { points: outline.map(point => api.coord(point)) },
              style: { fill: color, opacity: 0.17 },
            }),
          },
        ];
      }
      default:
        return [line(data, { width: 2 })];
    }
  }

  function stretcher({ x, y, series }) {
    const corner = end => [x.reach?.[end] ?? placed(x, series[0].x[0]), y.reach?.[end] ?? series[0].y[0]];
    return x.reach || y.reach ? [unseen([corner(0), corner(1)])] : [];
  }

  function plot(chart, width, height) {
    return {
      xAxis: axisOption(chart.x, false, width),
      yAxis: axisOption(chart.y, true, height),
      series: [...chart.series.flatMap(series => seriesOptions(series, chart)), ...stretcher(chart)],
      describe: ([x, y, rows]) =>
        `${written(x, chart.x, 5)}, ${written(y, chart.y, 5)}` + (rows === undefined ? "" : ` (rows: ${rows})`),
    };
  }

  function matrix(chart, width, height) {
    const names = chart.x.labels;
    const longest = Math.max(...names.map(name => name.length));
    const margin = Math.min(90, 7 * longest);
    const cell = (width - margin - 45) / names.length;
    const turned = longest > 2 && 7 * longest > cell;
    const fontSize = Math.max(7, Math.min(12, cell - 2, (height - 60 - (turned ? margin : 0)) / names.length));
    const data = chart.matrix.flatMap(({ counts }, row) => {
      const total = counts.reduce((sum, count) => sum + count, 0);
      return counts.map((count, column) => {
        const depth = count === 0 ? 1 : 0.15 + 0.85 * Math.sqrt(count / total);
        const hue = row !== column ? "orange" : row < chart.classes ? "blue" : "grey";
        return {
          value: [column, row, count],
          visualMap: false,
          itemStyle: { color: echarts.color.modifyAlpha(colour(count === 0 ? "wash" : hue), depth) },
          label: { show: count > 0 && cell >= 6.5 * String(count).length, color: depth > 0.65 ? "#fff" : colour("ink") },
        };
      });
    });
    const xAxis = axisOption(chart.x, false, width);
    const yAxis = axisOption(chart.y, true, height);
    Object.assign(xAxis.axisLabel, { fontSize, rotate: turned ? 90 : 0, width: turned ? 90 : Math.max(cell, 20) });
    Object.assign(yAxis.axisLabel, { fontSize });
    return {
      xAxis: { ...xAxis, axisLine: { show: false } },
      yAxis,
      visualMap: { show: false },
      series: [{
        type: "heatmap", data, progressive: 0,
        itemStyle: { borderColor: "#fff", borderWidth: cell > 30 ? 2 : 1 },
        label: { fontSize: names.length > 6 ? fontSize - 1 : 16, fontFamily: lettering.fontFamily },
      }],
      describe: ([column, row, count]) => `${names[row]} predicted as ${names[column]}: ${count}`,
    };
  }

  function draw(element, chart, drawing) {
    if (chart.matrix?.length > 12) {
      element.style.height = Math.min(element.clientWidth + 20, 60 + 22 * chart.matrix.length) + "px";
    }
    const [width, height] = [element.clientWidth, element.clientHeight];
    const { describe, ...option } = (chart.matrix ? matrix : plot)(chart, width, height);
    const title = (text, room, place) => ({
      type: "text", silent: true, style: { text: guarded(text), ...lettering, fill: lettering.color, width: room, overflow: "truncate" }, ...place,
    });
    const named = chart.y.name !== "";
    drawing.resize();
    drawing.setOption({
      ...option,
      animation: false,
      useUTC: true,
      grid: { left: 4, right: 18, top: named ? 36 : 12, bottom: chart.x.name ? 27 : 4, containLabel: true },
      graphic: [title(chart.y.name, width, { left: 0, top: 10 }), title(chart.x.name, width - 20, { right: 18, bottom: 6 })],
      tooltip: { confine: true, textStyle: lettering, formatter: item => note(describe(item.value)) },
    }, true);
    element.querySelector("svg").setAttribute("viewBox", `0 0 ${width} ${height}`);
  }

  for (const element of document.querySelectorAll("[data-chart]")) {
    const chart = JSON.parse(element.dataset.chart);
    const drawing = echarts.init(element, null, { renderer: "svg" });
    let width = element.clientWidth;
    draw(element, chart, drawing);
    addEventListener("resize", () => {
      if (element.clientWidth !== width && !matchMedia("print").matches) {
        width = element.clientWidth;
        draw(element, chart, drawing);
      }
    });
  }
})();
