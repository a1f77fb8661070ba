package tournament

import (
	"context"
	"fmt"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/progress"
)

// Pairings are who met whom, and how it went, for a page on which entrants look that up.
type Pairings struct {
	List []Pairing
	// Counted names what their scores count, and Omitted says which meetings are not listed, if any.
	Counted, Omitted string
	// Parts, if not nil, decide every match among the first standings. They are in that order.
	Parts *games.Parts
}

// A Pairing is a meeting of two rows of the standings, from the first's side.
type Pairing struct {
	A, B   int
	Season int // of a league
	Scores [2]float64
	// Lead is above 0 if A had the better of it, and below if B had.
	Lead float64
}

func scoredPairing(a, b int, mine, theirs float64) Pairing {
	return Pairing{A: a, B: b, Scores: [2]float64{mine, theirs}, Lead: mine - theirs}
}

// choosePairings returns all the pairs of n rows if there are at most so many. Otherwise every
// row gets its meetings with the leaders, among which are the upsets, and with its nearest rivals.
func choosePairings(n, most int) *Pairings {
	leaders, rivals, rows := n, 0, min(n, limit.PageRows)
	p := &Pairings{}
	if pairs(n) > float64(most) {
		leaders = max(most/rows/3, 1)
		rivals = max(most/rows-leaders, 1)
		p.Omitted = fmt.Sprintf("The field is large, so an entrant's meetings are listed only with the top %d, and with the %d on either side of it in the standings.", leaders, rivals)
	}
	for a := range rows {
		for b := a + 1; b < rows && (a < leaders || b <= a+rivals); b++ {
			p.List = append(p.List, Pairing{A: a, B: b})
		}
	}
	return p
}

// addPairings plays meetings again. With points they show those, and otherwise their scores.
func (c scoredRoundRobin[E]) addPairings(ctx context.Context, result *Result, points bool, opts Options, report progress.Func) error {
	if opts.MostPairings == 0 {
		return nil
	}
	p := choosePairings(len(result.Standings), opts.MostPairings)
	result.Pairings, p.Counted = p, "score"
	return opts.each(ctx, len(p.List), c.meetingCost(opts), report, func(k int) error {
		a, b := p.List[k].A, p.List[k].B
		outcome := c.meet(result.Standings[a].entrant, result.Standings[b].entrant, opts)
		mine, theirs := c.scores(outcome)
		if p.List[k] = scoredPairing(a, b, mine, theirs); points {
			p.List[k].Scores = *roundedPoints(outcome)
		}
		return nil
	})
}

// byRow turns the entrants of some pairings into their rows among standings, which start at a row of the result's.
func byRow(pairings []Pairing, standings []Standing, first int) {
	rows := make(map[int]int, len(standings))
	for row := range standings {
		rows[standings[row].entrant] = first + row
	}
	for k := range pairings {
		pairings[k].A, pairings[k].B = rows[pairings[k].A], rows[pairings[k].B]
	}
}
