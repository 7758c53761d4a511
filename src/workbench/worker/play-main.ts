import { expose } from "comlink";
import { PlayService } from "./play-service.js";

expose(new PlayService());
