package games

import (
	"slices"

	"github.com/contender/contender/internal/text"
)

// An Outcome is a result seen from one side: of one match, of several added
// up, or the expectation of one, in which case the counts are chances.
type Outcome struct {
	Wins, Ties, Losses float64
	// Points are this side's points, then the other side's.
	Points [2]float64
}

// Decide returns the outcome of one match that is won by having more points.
func Decide(mine, theirs float64) Outcome {
	o := Outcome{Points: [2]float64{mine, theirs}}
	switch {
	case mine > theirs:
		o.Wins = 1
	case mine < theirs:
		o.Losses = 1
	default:
		o.Ties = 1
	}
	return o
}

// Matches returns the number of matches that o counts.
func (o Outcome) Matches() float64 { return o.Wins + o.Ties + o.Losses }

// Flip returns o as the other side sees it.
func (o Outcome) Flip() Outcome {
	return Outcome{o.Losses, o.Ties, o.Wins, [2]float64{o.Points[1], o.Points[0]}}
}

// Add adds p to o.
func (o *Outcome) Add(p Outcome) {
	o.Wins += p.Wins
	o.Ties += p.Ties
	o.Losses += p.Losses
	o.Points[0] += p.Points[0]
	o.Points[1] += p.Points[1]
}

// Times returns o with every figure multiplied by k.
func (o Outcome) Times(k float64) Outcome {
	// The conversions stop a compiler from fusing these products into a later
	// sum, which rounds differently from one CPU to the next.
	return Outcome{
		float64(o.Wins * k), float64(o.Ties * k), float64(o.Losses * k),
		[2]float64{float64(o.Points[0] * k), float64(o.Points[1] * k)},
	}
}

// A Ranking turns outcomes into the score that a tournament ranks by.
type Ranking int

// The rankings. All but ByPoints are zero-sum: what one side gains on the
// other, the other loses.
const (
	ByWinsAndTies Ranking = iota // wins plus half of ties
	ByWins                       // wins; a tie earns nothing
	ByNetPoints                  // own points less the other side's
	ByPoints                     // own points alone
)

// rankingWords are the rankings as parameters and files name them.
var rankingWords = []string{ByWinsAndTies: "record", ByWins: "wins", ByNetPoints: "net", ByPoints: "points"}

// ParseRanking reads a ranking as parameters and files name it: record, wins, net or points.
func ParseRanking(word string) (Ranking, error) {
	if i := slices.Index(rankingWords, word); i >= 0 {
		return Ranking(i), nil
	}
	return 0, text.Unknown("value", word, slices.Sorted(slices.Values(rankingWords)))
}

// Score returns o's score. Higher is better.
func (r Ranking) Score(o Outcome) float64 {
	switch r {
	case ByWins:
		return o.Wins
	case ByNetPoints:
		return o.Points[0] - o.Points[1]
	case ByPoints:
		return o.Points[0]
	}
	return o.Wins + float64(o.Ties/2)
}

// Edge returns o's lead over the other side: wins less losses, or net points
// where the ranking counts points. An even outcome has an edge of 0.
func (r Ranking) Edge(o Outcome) float64 {
	if r == ByNetPoints || r == ByPoints {
		return o.Points[0] - o.Points[1]
	}
	return o.Wins - o.Losses
}

// String names the score, as "wins + ties/2".
func (r Ranking) String() string {
	switch r {
	case ByWins:
		return "wins"
	case ByNetPoints:
		return "net points"
	case ByPoints:
		return "points"
	}
	return "wins + ties/2"
}
