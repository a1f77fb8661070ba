package tournament

import (
	"math"

	"github.com/contender/contender/internal/stats"
)

// A rater keeps Robocode Little League's ratings, season by season. A battle
// is worth the enemy's rating when the season began plus a margin, and a
// rating is the mean worth of all of an entrant's battles.
type rater struct {
	entrants []ratedEntrant
	active   []int // the entrants that have battled this season, perhaps twice
}

type ratedEntrant struct {
	rating  float64 // when the season began
	worth   float64 // of all battles so far
	battles int
}

func newRater(entrants int) *rater { return &rater{entrants: make([]ratedEntrant, entrants)} }

// battle counts a battle of the current season, by scores that [counted] has made positive.
func (r *rater) battle(a, b int, scoreA, scoreB float64) {
	lead := margin(scoreA, scoreB)
	r.entrants[a].worth += r.entrants[b].rating + lead
	r.entrants[b].worth += r.entrants[a].rating - lead
	r.entrants[a].battles++
	r.entrants[b].battles++
	r.active = append(r.active, a, b)
}

func (r *rater) endSeason() {
	for _, i := range r.active {
		r.entrants[i].rating = r.entrants[i].worth / float64(r.entrants[i].battles)
	}
	r.active = r.active[:0]
}

// rating returns an entrant's rating after the last season that ended.
func (r *rater) rating(i int) float64 { return stats.RoundScore(r.entrants[i].rating) }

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
