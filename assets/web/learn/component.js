// The lesson inside the app. Python keeps its step, in the address.

import { Echoes } from "../salience/echoes.js";
import { component, whenChanged } from "../shared/component.js";
import { lessonView } from "./lesson.js";
/** @import { Lesson } from "./data.js" */

export default component("learn", (root, python) => {
  const echoes = new Echoes(1);
  const lesson = lessonView(
    (phrase, method) => python.explain({ phrase, method }),
    (step) => {
      echoes.expect(step);
      python.send("step", step);
    },
  );
  root.append(lesson.element);
  const update = whenChanged(lesson.update, (data) => data.identity);
  return (/** @type {Lesson & {step: number}} */ data) => {
    if (echoes.isNews(data.step)) lesson.open(data.step);
    update(data);
  };
});
