self.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => self.postMessage(JSON.parse(new TextDecoder().decode(data)));
