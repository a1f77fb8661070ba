package tournament

import (
	"math"

	"github.com/contender/contender/internal/stats"
)

// A ladder keeps Robocode Little League's ratings, season by season. A battle
// is worth the enemy's rating when the season began plus a margin, and a
// rating is the mean worth of all of an entrant's battles.
type ladder struct {
	rungs  []rung
	active []int // the entrants that have battled this season, perhaps twice
}

type rung struct {
	rating  float64 // when the season began
	worth   float64 // of all battles so far
	battles int
}

func newLadder(entrants int) *ladder { return &ladder{rungs: make([]rung, entrants)} }

// battle counts a battle of the current season, by scores that [counted] has made positive.
func (l *ladder) battle(a, b int, scoreA, scoreB float64) {
	lead := margin(scoreA, scoreB)
	l.rungs[a].worth += l.rungs[b].rating + lead
	l.rungs[b].worth += l.rungs[a].rating - lead
	l.rungs[a].battles++
	l.rungs[b].battles++
	l.active = append(l.active, a, b)
}

func (l *ladder) endSeason() {
	for _, i := range l.active {
		l.rungs[i].rating = l.rungs[i].worth / float64(l.rungs[i].battles)
	}
	l.active = l.active[:0]
}

// rating returns an entrant's rating after the last season that ended.
func (l *ladder) rating(i int) float64 { return stats.RoundScore(l.rungs[i].rating) }

// counted returns a score as a rating counts it: 0 is ½.
func counted(score float64) float64 {
	if score == 0 {
		return 0.5
	}
	return score
}

// margin returns 800·log₂₀(mine/theirs).
func margin(mine, theirs float64) float64 {
	return stats.RoundScore(800 * (math.Log(mine) - math.Log(theirs)) / math.Log(20))
}

// validScore reports whether a score has a place in a ratio.
func validScore(score float64) bool { return score >= 0 && !math.IsInf(score, 1) }
