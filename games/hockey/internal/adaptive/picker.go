package adaptive

import (
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/live"
	"github.com/contender/contender/games/hockey/internal/teams"
)

// These trade the time that a pair takes against the quality of a reply.
const (
	memory       = 100  // pairs
	mostGuessed  = 30   // teams in one guess
	mostForecast = 40   // teams in the forecast
	mostSearched = 5    // of those, the teams that new replies are tried against
	searchPairs  = 1000 // pairs with the fast coach, for one search
)

// A picker chooses the adaptive player's teams. It forecasts whether the opponent
// will change its team, and separately what it would change to.
type picker struct {
	space     *teams.Space
	safe      teams.Mix
	allowance *allowance
	rng       *games.Rand
	replies   *teams.Replies
	scout     *teams.Scout // searches against our teams, as the opponent may
	history   history

	guessed   []teams.Mix
	trust     weights // in each guess
	shares    weights // of the pairs that each guess seems to account for
	cues      []cue
	changes   []map[cue]tally // for each kind of cue
	trustCues weights

	reply  coach.Team // to the forecast
	chance float64    // of fielding it
	acted  bool       // whether it was fielded
	record float64    // what such replies gained on the safe mix, or would have, fading with age
}

// A tally counts the pairs that followed a cue, and those with a change of team.
type tally struct{ pairs, changes float64 }

func newPicker(space *teams.Space, safe teams.Mix, shared *allowance, rng *games.Rand) *picker {
	return &picker{space: space, safe: safe, allowance: shared, rng: rng, replies: space.NewReplies(safe), scout: space.NewScout(rng)}
}

// pick is a live.Picker.
func (p *picker) pick(last *live.Pair) coach.Team {
	if last != nil {
		if len(p.history) > 0 {
			p.learn(*last)
		}
		p.history = append(p.history[max(len(p.history)+1-memory, 0):], *last)
		p.plan()
	}
	if p.acted = p.rng.Float64() < p.chance; p.acted {
		return p.reply
	}
	return p.safe.Draw(p.rng)
}

// recordFading is what the record keeps from one pair to the next.
const recordFading = 0.9

// learn scores every guess, and the reply, against the team that came.
func (p *picker) learn(last live.Pair) {
	came, changed := last.Opponent, last.Opponent != p.history.ago(1).Opponent
	p.trustCues.update(func(i int) float64 {
		if changed {
			return p.changeChance(i)
		}
		return 1 - p.changeChance(i)
	})
	for i, cue := range p.cues {
		t := p.changes[i][cue]
		p.changes[i][cue] = tally{t.pairs + 1, t.changes + float64(cueIf(changed))}
	}
	if changed {
		fit := func(i int) (fit float64) {
			for _, s := range p.guessed[i] {
				fit += float64(s.Weight * nearness(teams.Moves(s.Team, came)))
			}
			return fit
		}
		p.trust.update(fit)
		p.shares.drift(fit)
	}

	replied, safe := p.space.Edge(p.reply, came), 0.0
	for _, s := range p.safe {
		safe += float64(s.Weight * p.space.Edge(s.Team, came))
	}
	p.record = float64(recordFading*p.record) + replied - safe
	if p.allowance.goals += allowancePerPair; p.acted {
		p.allowance.goals += replied
	} else {
		p.allowance.goals += safe
	}
}

// changeChance returns how often a change has followed the present cue of one kind.
// A cue seldom seen leans on how often the opponent changes at all.
func (p *picker) changeChance(kind int) float64 {
	const leaning = 0.5 // pairs
	all, t := p.changes[0][0], p.changes[kind][p.cues[kind]]
	usual := (all.changes + leaning) / (all.pairs + 2*leaning)
	return (t.changes + float64(leaning*usual)) / (t.pairs + leaning)
}

// forecast returns the chances of the opponent's next team.
func (p *picker) forecast() teams.Mix {
	if p.guessed = p.guesses(); p.trust == nil {
		p.shares, p.trust = evenWeights(len(p.guessed)), evenWeights(len(p.guessed)+1)
	}
	// The last guess is that the opponent draws one of the others afresh for each pair.
	p.guessed = append(p.guessed, p.blend(p.shares))
	next := p.blend(p.trust)

	present := p.history.ago(1).Opponent
	if p.cues = p.history.cues(next[0].Team != present); p.trustCues == nil {
		p.trustCues = evenWeights(len(p.cues))
		for range p.cues {
			p.changes = append(p.changes, map[cue]tally{})
		}
	}
	change := 0.0
	for kind, trust := range p.trustCues {
		change += float64(trust * p.changeChance(kind))
	}
	for i := range next {
		next[i].Weight = float64(next[i].Weight * change)
	}
	return next.Add(present, 1-change).Heaviest(mostForecast)
}

// blend mixes the guesses by some weights.
func (p *picker) blend(w weights) (mix teams.Mix) {
	for i, weight := range w {
		for _, s := range p.guessed[i] {
			mix = mix.Add(s.Team, float64(weight*s.Weight))
		}
	}
	return mix.Heaviest(mostForecast)
}

// plan finds the reply to the forecast, and decides how far to rely on it.
func (p *picker) plan() {
	// The guesses at a searching opponent need good replies to our own team too.
	p.replies.Search(p.history.recent(ours, 1), searchPairs/4, p.rng)
	forecast := p.forecast()
	likeliest := forecast.Heaviest(mostSearched)
	p.replies.Search(likeliest, searchPairs/len(likeliest), p.rng)
	p.reply, _ = p.replies.Best(forecast)
	if p.chance = 0; p.record > 0 {
		p.chance = p.allowance.chance()
	}
}
