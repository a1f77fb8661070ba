package tournament

import (
	"context"
	"math"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/stats"
)

// groupSize is the entrants in a group, and in the Winners' Circle.
const groupSize = 6

// A referee says what one bout is worth. In a games.GroupPlayer entrants really
// live and die. In any other, the referee makes deaths and kills out of matches.
type referee[E any] struct {
	Options // with their defaults
	game    *games.Capabilities[E]
	ctx     context.Context // that game watches, and games made from it must
	certain bool            // every bout among the same entries ends alike
}

// newReferee returns a referee whose matches stop when ctx ends.
func newReferee[E any](ctx context.Context, game games.Game[E], opts Options, entries []E) referee[E] {
	able := games.CapabilitiesOf(game).WithContext(ctx)
	return referee[E]{opts.settled(able.Info), able, ctx, able.GroupPlayer == nil && able.Certain(entries...)}
}

// boutsCost returns roughly the nanoseconds that some matches between two entries take.
func (r *referee[E]) boutsCost(bouts int) float64 {
	if r.certain {
		return r.game.Info.MatchCost
	}
	return r.game.Info.MatchCost * float64(bouts)
}

func (r *referee[E]) meetingCost() float64 { return r.boutsCost(r.Repeats) }

// unbatchedCost returns the same for bouts among several entries, which no batch speeds up.
func (r *referee[E]) unbatchedCost(size, bouts int) float64 {
	return pairs(size) * (r.boutsCost(bouts) + 50)
}

// kills returns what kills add to a score.
func (r *referee[E]) kills(n int) int64 {
	if r.Scoring == Aggressive {
		return int64(n)
	}
	return 0
}

func alive(fate games.Fate) int64 {
	if fate.Died == 0 {
		return 1
	}
	return 0
}

// lasted returns a number that is higher for those who lived longer.
func lasted(fate games.Fate) int {
	if fate.Died == 0 {
		return math.MaxInt
	}
	return fate.Died
}

// points returns both sides' points: the game's, or 2 per win and 1 per tie if it has none.
func (r *referee[E]) points(o games.Outcome) [2]float64 {
	if r.hasPoints() {
		return o.Points
	}
	return winPoints(o)
}

func (r *referee[E]) hasPoints() bool {
	return r.game.Info.Points != "" || r.ranksByPoints()
}

func (r *referee[E]) ranksByPoints() bool {
	return r.game.Info.Ranking == games.ByNetPoints || r.game.Info.Ranking == games.ByPoints
}

func winPoints(o games.Outcome) [2]float64 {
	return [2]float64{o.Wins + o.Wins + o.Ties, o.Losses + o.Losses + o.Ties}
}

// match plays one match. Nobody can be partly dead, so a match that the game
// reports as an expectation goes to the side that leads on average.
func (r *referee[E]) match(a, b E, seed games.Seed) games.Outcome {
	outcome := r.game.Play(a, b, seed)
	if max(outcome.Wins, outcome.Ties, outcome.Losses) == 1 {
		return outcome
	}
	decided := games.Decide(stats.RoundScore(r.game.Info.Ranking.Edge(outcome)), 0)
	decided.Points = outcome.Points
	return decided
}

// bouts returns the game with every match decided, and played without memory
// of the last. A game that counts wins is that already, and keeps its batch.
func (r *referee[E]) bouts() *games.Capabilities[E] {
	if r.game.Series != nil || r.ranksByPoints() {
		bouts := games.CapabilitiesOf(refereed[E]{r.game, r})
		bouts.Tracer = r.game.Tracer
		return bouts
	}
	return r.game
}

type refereed[E any] struct {
	games.Game[E]
	referee *referee[E]
}

func (g refereed[E]) Info() games.Info {
	return games.Info{Certain: g.referee.certain, MatchCost: g.referee.game.Info.MatchCost}
}

func (g refereed[E]) Play(a, b E, seed games.Seed) games.Outcome { return g.referee.match(a, b, seed) }

// duels returns the round robin of duels among entries. A duel gives 1 to each
// side alive at its end.
func (r *referee[E]) duels(entries []E) scoredRoundRobin[E] {
	if r.game.GroupPlayer != nil {
		return scoredRoundRobin[E]{games.CapabilitiesOf(duelGame[E]{r.game, r}).WithContext(r.ctx), entries, games.ByPoints.Score}
	}
	// The loser of a match is dead, killed by the winner, and a tie leaves both alive.
	return scoredRoundRobin[E]{r.bouts(), entries, func(o games.Outcome) float64 {
		return o.Wins + o.Ties + float64(r.kills(int(o.Wins)))
	}}
}

// A duelGame is a games.GroupPlayer's duels, as a game whose points are their
// scores. It keeps no record, since to be the last alive is not always to win.
type duelGame[E any] struct {
	games.Game[E]
	referee *referee[E]
}

func (b duelGame[E]) Info() games.Info {
	return games.Info{Ranking: games.ByPoints, MatchCost: b.referee.game.Info.MatchCost}
}

func (b duelGame[E]) Play(x, y E, seed games.Seed) games.Outcome {
	var outcome games.Outcome
	for side, fate := range b.referee.game.GroupPlayer.Duel(x, y, seed) {
		outcome.Points[side] = float64(alive(fate) + b.referee.kills(fate.Kills))
	}
	return outcome
}

// group plays bouts among six entries and returns their scores.
func (r *referee[E]) group(six []E, seed games.Seed, bouts int) (scores [groupSize]int64) {
	weight := int64(1)
	if r.certain {
		weight, bouts = int64(bouts), 1
	}
	fates := make([]games.Fate, groupSize)
	for bout := range bouts {
		if r.ctx.Err() != nil {
			games.Fail(context.Cause(r.ctx))
		}
		var earned [groupSize]int64
		if r.game.GroupPlayer != nil {
			r.game.GroupPlayer.Melee(six, everyoneAlone[:groupSize], seed.Key(bout), fates)
			earned = r.meleeScores(fates)
		} else {
			earned = r.matchScores(six, seed.Key(bout))
		}
		for i := range scores {
			scores[i] += weight * earned[i]
		}
	}
	return scores
}

// everyoneAlone gives each entrant of a melee a side of its own.
var everyoneAlone = [meleeSize]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}

// meleeScores gives 3 to every survivor, 2 to all who died last and 1 to all who died next to last.
func (r *referee[E]) meleeScores(fates []games.Fate) (scores [groupSize]int64) {
	var deaths [groupSize]float64 // survivors stay at 0, below every death
	for i, fate := range fates {
		deaths[i] = float64(fate.Died)
	}
	for i, fate := range fates {
		scores[i] = 3
		if fate.Died != 0 {
			scores[i] = max(0, 2-distinctAbove(deaths[:], deaths[i]))
		}
		scores[i] += r.kills(fate.Kills)
	}
	return scores
}

// matchScores has every two play a match. The three highest distinct totals of
// points earn 3, 2 and 1, and each match won is a kill.
func (r *referee[E]) matchScores(six []E, seed games.Seed) (scores [groupSize]int64) {
	var totals [groupSize]float64
	for i := range six {
		for j := i + 1; j < len(six); j++ {
			outcome := r.match(six[i], six[j], arena.PairSeed(seed, i, j))
			points := r.points(outcome)
			totals[i] += points[0]
			totals[j] += points[1]
			scores[i] += r.kills(int(outcome.Wins))
			scores[j] += r.kills(int(outcome.Losses))
		}
	}
	for i, total := range totals {
		totals[i] = stats.RoundScore(total)
	}
	for i, total := range totals {
		scores[i] += max(0, 3-distinctAbove(totals[:], total))
	}
	return scores
}

// distinctAbove counts the different values that exceed x.
func distinctAbove(values []float64, x float64) (count int64) {
	for i, value := range values {
		if value > x && !slices.Contains(values[:i], value) {
			count++
		}
	}
	return count
}

// teamBout plays one bout between teams of two. A team scores 1 if either
// member lives, or under aggressive scoring 1 per survivor and 1 per kill. Those
// scores are the outcome's points, and it is won by the only team left alive.
func (r *referee[E]) teamBout(a, b [2]E, seed games.Seed) games.Outcome {
	var survivors, kills [2]int64
	if r.game.GroupPlayer != nil {
		fates := make([]games.Fate, 4)
		r.game.GroupPlayer.Melee([]E{a[0], a[1], b[0], b[1]}, twoTeams, seed, fates)
		for i, fate := range fates {
			survivors[twoTeams[i]] += alive(fate)
			kills[twoTeams[i]] += int64(fate.Kills)
		}
	} else {
		// All opponents play a match, each match won is a kill, and the team with fewer points is dead.
		var total games.Outcome
		for match := range 4 {
			total.Add(r.match(a[match/2], b[match%2], seed.Key(match)))
		}
		kills = [2]int64{int64(total.Wins), int64(total.Losses)}
		points := r.points(total)
		for side := range survivors {
			if stats.RoundScore(points[side]-points[1-side]) >= 0 {
				survivors[side] = 2
			}
		}
	}
	outcome := games.Decide(float64(min(survivors[0], 1)), float64(min(survivors[1], 1)))
	if r.Scoring == Aggressive {
		outcome.Points = [2]float64{float64(survivors[0] + kills[0]), float64(survivors[1] + kills[1])}
	}
	return outcome
}

var twoTeams = []int{0, 0, 1, 1}
