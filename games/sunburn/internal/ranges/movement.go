// Package ranges says how far apart two Sunburn ships start and how they then
// move, for the fast simulator and the exact odds alike.
package ranges

// A Movement is the rule for moving, in closed form. While both ships have steps,
// the range moves by two per round until it is between Near and Far, where their
// steps cancel. Then the ship with steps to spare pulls alone.
type Movement struct{ AWants, BWants, Near, Far int }

// NewMovement takes the ranges that two ships prefer.
func NewMovement(aWants, bWants int, aStepsFirst bool) Movement {
	first, second := aWants, bWants
	if !aStepsFirst {
		first, second = second, first
	}
	// The second ship has the last step, so it keeps the first from resting where it wants.
	first = Towards(first, second, 1)
	return Movement{aWants, bWants, min(first, second), max(first, second)}
}

// Move returns the range one turn later.
func (m Movement) Move(at, aDrives, bDrives int) int {
	both, goal := min(aDrives, bDrives), m.AWants
	if bDrives > aDrives {
		goal = m.BWants
	}
	at = Towards(at, min(max(at, m.Near), m.Far), 2*both)
	return Towards(at, goal, aDrives+bDrives-2*both)
}

// Towards returns the range after up to so many steps towards a goal.
func Towards(at, goal, steps int) int { return min(max(goal, at-steps), at+steps) }
