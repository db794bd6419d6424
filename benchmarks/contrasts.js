elements => {
  const parts = colour => [...colour.match(/[\d.]+/g).map(Number), 1].slice(0, 4);
  const over = ([r, g, b, alpha], below) => [r, g, b].map((value, at) => alpha * value + (1 - alpha) * below[at]);
  const behind = element => element
    ? over(parts(getComputedStyle(element).backgroundColor), behind(element.parentElement)) : [255, 255, 255];
  const linear = value => value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4;
  const luminance = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  return elements.map(element => {
    const style = getComputedStyle(element), ground = behind(element);
    const ink = over(parts(element instanceof SVGElement ? style.fill : style.color), ground);
    const [dark, light] = [ink, ground].map(luminance).sort((a, b) => a - b);
    return (light + 0.05) / (dark + 0.05);
  });
}
