// The two published tables of Heitz, Dupuy, Hill and Neubelt (2016), each 64 x 64 of RGBA. Babylon.js and PlayCanvas
// use them too, but only three.js has them in its package.
import { RectAreaLightTexturesLib } from "three/addons/lights/RectAreaLightTexturesLib.js";

const { LTC_FLOAT_1, LTC_FLOAT_2 } = RectAreaLightTexturesLib.init();
export const ltcTables = [LTC_FLOAT_1, LTC_FLOAT_2].map(({ image }) => Array.from(image.data ?? []));
