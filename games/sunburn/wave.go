package sunburn

// A wave is many fights that take each turn together. No fight waits on
// another's table look-ups, and finished fights drop out, so that every vector
// lane has work to do.
//
// The layout is also known to internal/tools/kernelgen/simulators.
type wave struct {
	fights

	// decided lists the fights that have had a winner.
	decided lane[decision]

	aimedA, aimedB, indexA, indexB lane[uint32] // working space
}

// fights are the states of many fights, a lane for each word.
type fights struct {
	keyA, keyB       lane[uint32] // the fight's luck
	shipA, shipB     lane[uint32] // where each ship's stances start
	stanceA, stanceB lane[stance]
	left             lane[systemsLeft]
	movement         lane[movement]
	place            lane[place]
}

// A lane has a word for each fight, and room for a vector that starts at the last.
type lane[W word] [waveSize + widestVector]W

type word interface {
	uint32 | stance | systemsLeft | movement | place | decision
}

type (
	systemsLeft struct{ a, b uint16 }
	movement    struct{ aWants, bWants, near, far uint8 } // a ranges.Movement
	place       struct{ at, meeting uint16 }              // at is the range
	decision    struct{ lost, meeting uint16 }            // lost is 0 if a won, or else 1
)

const (
	// A larger wave spends less of its time on a last few long fights, and takes more of the cache.
	waveSize     = 1024
	widestVector = 16 // words
)

// deal fills the wave with rounds of some meetings, and returns the count of
// fights. A meeting has its seed in the keys, low half first, and no range,
// near or far. Each fight's round goes in indexA.
//
// Copies go on to fill the last vector, so kernels look up only real fights' words.
func (w *wave) deal(meetings *fights, count, rounds int) (live int) {
	live = count * rounds
	end := live + widestVector
	repeat(w.keyA[:end], meetings.keyA[:count])
	repeat(w.keyB[:end], meetings.keyB[:count])
	repeat(w.shipA[:end], meetings.shipA[:count])
	repeat(w.shipB[:end], meetings.shipB[:count])
	repeat(w.stanceA[:end], meetings.stanceA[:count])
	repeat(w.stanceB[:end], meetings.stanceB[:count])
	repeat(w.left[:end], meetings.left[:count])
	repeat(w.movement[:end], meetings.movement[:count])
	repeat(w.place[:end], meetings.place[:count])
	for round := range rounds {
		words := w.indexA[round*count:][:count]
		for i := range words {
			words[i] = uint32(round)
		}
	}
	return live
}

func repeat[W word](to, pattern []W) {
	for done := copy(to, pattern); done < len(to); {
		done += copy(to[done:], to[:done])
	}
}

// play plays the first live fights to their ends, and returns those that had a winner.
//
// A finished fight keeps its verdict through any more turns, so judging can
// wait until it would drop enough fights to pay for itself.
func (w *wave) play(t *tables, stancesA, stancesB []stance, live int) []decision {
	decided := 0
	for turn := 1; turn <= t.rules.TurnLimit && live > 0; turn++ {
		w.turn(t, stancesA, stancesB, turn, live)
		if turn == t.rules.TurnLimit || turn%mostUnjudged == 0 || w.manyAreOver(live) {
			live, decided = w.judge(live, decided)
			if turn%patience == 0 {
				w.endDeadlocks(t, live)
			}
		}
	}
	return w.decided[:decided]
}

// mostUnjudged bounds the turns spent on a draw in which no hull is empty.
const mostUnjudged = patience / 4

// manyAreOver guesses from a sample whether a quarter of the fights have an empty hull.
func (w *wave) manyAreOver(live int) bool {
	const sample = 16
	over := 0
	for i := range sample {
		left := w.left[i*live/sample]
		over += 1 - int(min(left.a, left.b, 1))
	}
	return over >= sample/4
}

// endDeadlocks empties both hulls in each deadlocked fight, which makes it a draw.
func (w *wave) endDeadlocks(t *tables, live int) {
	for i := range live {
		if t.deadlocked(w.stanceA[i], w.stanceB[i], w.movement[i].rule(), int(w.place[i].at)) {
			w.left[i] = systemsLeft{}
		}
	}
}
