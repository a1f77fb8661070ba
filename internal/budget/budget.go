// Package budget says how long each piece of work may take by default.
//
// A budget is in nanoseconds of one core, by the costs that a game states in
// its Info. The clock never comes into it, so a default is the same on every
// machine, and a game that is slower than it says takes longer.
package budget

const (
	millisecond = 1e6
	second      = 1e9
)

// Playing matches in bulk.
const (
	// Job is the least work that is worth handing to a goroutine.
	Job = 0.1 * millisecond
)
