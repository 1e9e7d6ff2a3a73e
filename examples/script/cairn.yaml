name: script
