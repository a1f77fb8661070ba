package hockey

import (
	"math"
	"slices"
)

// A reply is the solution of what is left of a game once home's mix and away's
// first line are fixed: home chooses its answers, and away how to split the rest.
type reply struct {
	value  float64
	shares []float64 // away's mix of the opening's splits
}

// answerScratch is memory that answer reuses.
type answerScratch struct {
	payoffs []uint64 // by candidate, then by away's split, as finish gives them
	usual   []int    // each candidate's best answer on average
	earned  []float64
	changes []change
	prices  []float64
}

// A change is a candidate's answer other than its usual one.
type change struct{ candidate, answer int }

// answer solves the rest of the game after a first line. Once the value is known
// to be at least enough, it may return a lower bound on it, and no shares.
func (s *solver) answer(mix []*candidate, first int, enough float64) (reply, error) {
	splits, w := s.openings[first], &s.scratch
	w.tabulate(mix, splits)
	least := slices.Min(w.earned)
	if least >= enough {
		return reply{value: least}, nil
	}
	// Maximise the gain over least. The other variables are the chances moved
	// from usual answers to each change.
	gain := len(w.changes)
	s.program.Reset(len(splits)+len(mix), gain+1)
	s.program.Reward(gain, 1)
	for k := range splits {
		row := s.program.Constrain(k, w.earned[k]-least)
		for j, c := range w.changes {
			payoffs := w.payoffs[c.candidate*len(splits)+k]
			row[j] = float64(byteAt(payoffs, w.usual[c.candidate]) - byteAt(payoffs, c.answer))
		}
		row[gain] = 1
	}
	for j, c := range w.changes {
		s.program.Constrain(len(splits)+c.candidate, mix[c.candidate].chance)[j] = 1
	}
	gained, err := s.program.Maximise(enough - least)
	if gained >= enough-least {
		return reply{value: enough}, err
	}
	w.prices = s.program.Prices(w.prices)
	return reply{least + gained, w.prices[:len(splits)]}, err
}

// tabulate works out the payoffs of a mix against an opening's splits, what the
// usual answers earn against each, and which other answers are ever better.
func (w *answerScratch) tabulate(mix []*candidate, splits []split) {
	w.payoffs, w.usual, w.changes = w.payoffs[:0], w.usual[:0], w.changes[:0]
	w.earned = append(w.earned[:0], make([]float64, len(splits))...)
	for i, c := range mix {
		var sums [lineCount]int
		for _, away := range splits {
			payoffs := finish(c.rounds[away[0]], c.rounds[away[1]], c.rounds[away[2]])
			w.payoffs = append(w.payoffs, payoffs)
			sums[0] += byteAt(payoffs, 0)
			sums[1] += byteAt(payoffs, 1)
			sums[2] += byteAt(payoffs, 2)
		}
		usual := slices.Index(sums[:], slices.Max(sums[:]))
		w.usual = append(w.usual, usual)
		var better uint64
		for k, payoffs := range w.payoffs[i*len(splits):] {
			earned := byteAt(payoffs, usual)
			w.earned[k] += float64(c.chance * float64(earned))
			better |= (payoffs | highBits) - uint64(earned+1)*lowBits
		}
		for answer := range lineCount {
			if byteAt(better&highBits, answer) != 0 {
				w.changes = append(w.changes, change{i, answer})
			}
		}
	}
}

// answers returns each candidate's chances of answering a first line with each of its own.
func (s *solver) answers(mix []*candidate, first int) ([][lineCount]float64, error) {
	if _, err := s.answer(mix, first, math.Inf(1)); err != nil {
		return nil, err
	}
	answers := make([][lineCount]float64, len(mix))
	for i, usual := range s.scratch.usual {
		answers[i][usual] = 1
	}
	moved := s.program.Values(nil)
	for j, c := range s.scratch.changes {
		chances, usual := &answers[c.candidate], s.scratch.usual[c.candidate]
		chances[c.answer] = min(moved[j]/mix[c.candidate].chance, chances[usual])
		chances[usual] -= chances[c.answer]
	}
	return answers, nil
}
