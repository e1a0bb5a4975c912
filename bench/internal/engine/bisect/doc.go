// Package bisect finds the commits at which benchmarks changed.
//
// It builds and times nothing itself, but puts questions to a [Lab]. The search is one loop:
//
//  1. Survey a range: compare its two ends. The first range is the whole history.
//  2. Split a range that changed: sample its ends and a commit between them in the same rounds, and
//     follow each part that may hold a step.
//  3. Confirm a part that cannot be split, on fresh samples. Only that makes it a step.
//  4. Survey the gaps between the steps, and search any that still changed.
//
// A split has brief samples, and may follow the wrong part. The change then shows again in a gap, which
// is searched at full length. One that is still there after that is spread over many commits, or too noisy to place.
//
// The same answers always lead to the same questions, so a [Journal] of them resumes a search.
package bisect
