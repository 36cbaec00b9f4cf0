// What page.c and run.c write into the element #data. Step 0 is the initial state. Times and clock values
// are strings that count units of 1 / denominator.

/**
 * @typedef {object} ModelData
 * @property {string} file
 * @property {Record<string, number>} [constants] those that were overridden
 * @property {{name: string, committed: boolean}[][]} templates the locations of each drawing
 * @property {number[]} processes the template of each
 */

/**
 * @typedef {object} EdgeData
 * @property {number} process
 * @property {number} source
 * @property {number} target
 * @property {number[]} parts edges of the drawing; several if it passes through a branchpoint
 * @property {string} [guard]
 * @property {string} [sync]
 * @property {string} [update]
 * @property {string} [channel] if it is always the same
 */

/**
 * @typedef {object} SignalData
 * @property {string} name
 * @property {"location" | "boolean" | "integer" | "clock"} kind
 * @property {number} process negative if it is global
 * @property {boolean} queried
 * @property {(number | string)[]} changes for each the step, the value and, of a clock, the rate
 */

/**
 * @typedef {object} EndingData
 * @property {string} [words]
 * @property {number} [loop] the step whose state the last one repeats
 * @property {{step: number, delay: string}} [premise] when the left side of a leads-to query holds
 * @property {boolean} approaches
 * @property {{edge: number, reason: string}[]} blocked
 */

/**
 * @typedef {object} TraceData
 * @property {string} denominator
 * @property {string[]} times of each step, and then of the end
 * @property {number[][]} steps the edges of each, the sender first
 * @property {EdgeData[]} edges
 * @property {SignalData[]} signals the processes come first
 * @property {EndingData} ending
 */

/**
 * @typedef {object} Summary
 * @property {number} [number]
 * @property {string} [formula]
 * @property {string} [comment]
 * @property {string} [verdict]
 * @property {string[]} values
 * @property {string} [cause]
 * @property {{stored: number, explored: number, bytes: number, seconds: number}} [cost]
 */

/** @typedef {{model: ModelData, results: {summary: Summary, trace?: TraceData}[]}} PageData */

"use strict";

/** @returns {PageData} */
function readData() {
    return JSON.parse(pick(document, "#data").textContent || "");
}

/** @param {ModelData} model */
function modelName({file, constants = {}}) {
    const values = Object.entries(constants).map(([name, value]) => `${name}=${value}`);
    return values.length > 0 ? `${file} with ${values.join(", ")}` : file;
}
