<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-bubbleworks-replay">
    <comment>Bubbleworks recording</comment>
    <comment xml:lang="zh_CN">Bubbleworks 录像</comment>
    <sub-class-of type="application/toml"/>
    <icon name="bubbleworks"/>
    <glob pattern="*.replay"/>
  </mime-type>
</mime-info>
