// What stands in front of the game while it loads, or when it cannot be played.

const MESSAGES = {
  noWebGl: {
    en: "Bubbleworks needs WebGL 2, which this browser lacks or has turned off. Try another browser, or turn on its graphics acceleration.",
    zh: "Bubbleworks 需要 WebGL 2，但此浏览器不支持或已将其关闭。请换一个浏览器，或开启图形加速。",
  },
  notLoaded: {
    en: "The game could not be loaded. Check your connection, and reload the page.",
    zh: "游戏加载失败。请检查网络连接，然后刷新页面。",
  },
  contextLost: {
    en: "The browser has taken the graphics away for a moment. Your game is paused. If it does not come back, reload the page.",
    zh: "浏览器暂时收回了图形资源，游戏已暂停。如果一直没有恢复，请刷新页面。",
  },
  crashed: {
    en: "The game has stopped. Reload the page to carry on from your last move.",
    zh: "游戏已停止。请刷新页面，从上一步继续。",
  },
};

const cover = document.querySelector<HTMLElement>("#cover")!;
const message = document.querySelector("#message")!;
const progress = document.querySelector("progress")!;

document.querySelector("#unstarted")!.remove();

export function showProgress(share: number): void {
  progress.value = share;
}

export function showMessage(name: keyof typeof MESSAGES): void {
  message.textContent = MESSAGES[name][navigator.language.startsWith("zh") ? "zh" : "en"];
  progress.hidden = true;
  cover.hidden = false;
}

export function uncover(): void {
  cover.hidden = true;
}
