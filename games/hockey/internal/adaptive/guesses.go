package adaptive

import (
	"slices"

	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/live"
	"github.com/contender/contender/games/hockey/internal/teams"
)

// A history is the latest pairs of a series, oldest first. It has at least one.
type history []live.Pair

// A side picks one of the two teams out of a pair.
type side func(live.Pair) coach.Team

func ours(p live.Pair) coach.Team   { return p.Team }
func theirs(p live.Pair) coach.Team { return p.Opponent }

// ago returns the pair so many before the next, or the oldest.
func (h history) ago(pairs int) live.Pair { return h[max(len(h)-pairs, 0)] }

// recent returns a side's teams in the last so many pairs.
func (h history) recent(of side, pairs int) (mix teams.Mix) {
	for _, p := range slices.Backward(h[max(len(h)-pairs, 0):]) {
		mix = mix.Add(of(p), 1)
	}
	return mix
}

// changed reports whether the opponent changed its team for pair i.
func (h history) changed(i int) bool { return i > 0 && h[i].Opponent != h[i-1].Opponent }

// fading is the weight that a precedent keeps from one pair to the next.
const fading = 0.95

// precedents returns the teams that the opponent fielded after situations like
// the present one. Unlike says how many points of skill a past one differs by.
func (h history) precedents(unlike func(then history) int) (mix teams.Mix) {
	weight := 1.0
	for i := len(h) - 1; i > 0; i-- {
		near := nearness(unlike(h[:i]))
		mix = mix.Add(h[i].Opponent, float64(weight*near*near))
		weight *= fading
	}
	return mix
}

// longestCycle is the most pairs after which a guess expects a team to come round again.
// Longer cycles are found through precedents.
const longestCycle = 12

// guesses returns the teams that the opponent would change to, under each of the
// habits that it may have. They come in the same order every time.
func (p *picker) guesses() []teams.Mix {
	h, last := p.history, p.history.ago(1)
	all := []teams.Mix{p.safe, h.recent(theirs, memory), h.recent(theirs, 12), h.recent(theirs, 4)}
	add := func(ts ...coach.Team) {
		for _, t := range ts {
			all = append(all, teams.Only(t))
		}
	}

	// It goes round its teams, by the pair or whenever it changes.
	for pairs := 1; pairs <= longestCycle; pairs++ {
		add(h.ago(pairs).Opponent)
	}
	used := h.recent(theirs, memory)
	add(used[len(used)-1].Team, used[min(1, len(used)-1)].Team)
	var successors teams.Mix
	for i := range h {
		if h.changed(i) {
			successors = successors.Add(h[i].Opponent, nearness(2*teams.Moves(h[i-1].Opponent, last.Opponent)))
		}
	}
	all = append(all, successors)

	// It does what it did before, in a like situation.
	differs := func(of side, pairs int) func(history) int {
		return func(then history) int { return teams.Moves(of(then.ago(pairs)), of(h.ago(pairs))) }
	}
	result := func(then history) int {
		if (then.ago(1).Net() > 0) != (last.Net() > 0) {
			return coach.TeamSize
		}
		return 0
	}
	for _, cues := range [][]func(history) int{
		{differs(ours, 1)}, {differs(ours, 2)}, {differs(ours, 1), differs(ours, 2)}, {differs(ours, 1), differs(theirs, 1)},
		{differs(theirs, 1), differs(theirs, 2)}, {differs(theirs, 1), result},
	} {
		all = append(all, h.precedents(func(then history) (sum int) {
			for _, cue := range cues {
				sum += cue(then)
			}
			return sum
		}))
	}

	// It copies a team, counters it, or counters that counter.
	average := func(pairs int) coach.Team { return p.space.Nearest(h.recent(ours, pairs).Average()) }
	for _, t := range []coach.Team{last.Team, last.Opponent, average(3), average(10), average(memory), h.recent(ours, memory).Heaviest(1)[0].Team} {
		counter := p.space.Counter(t)
		add(t, counter, p.space.Counter(counter))
	}
	// It has a counter of its own: the same change to our team, rank by rank, as it has made lately.
	add(p.shifted(1), p.shifted(memory))

	// It searches for a reply to our teams, or to our reply to its own.
	reply := func(to teams.Mix) coach.Team { t, _ := p.replies.Best(to.Heaviest(mostGuessed)); return t }
	add(p.scout.Reply(last.Team), reply(h.recent(ours, 1)), reply(h.recent(ours, 3)), reply(h.recent(ours, 10)),
		reply(teams.Only(reply(h.recent(theirs, 1)))))
	// It prefers whichever of its own teams would have done best against ours.
	for _, pairs := range []int{1, 10} {
		add(p.bestOf(used.Heaviest(mostGuessed), h.recent(ours, pairs)))
	}

	for i, guess := range all {
		if len(guess) == 0 {
			guess = used
		}
		all[i] = guess.Heaviest(mostGuessed)
	}
	return all
}

// shifted returns our average team over so many pairs, changed as the opponent's
// last few teams differed from that average at the time.
func (p *picker) shifted(pairs int) coach.Team {
	h := p.history
	skills, samples := h.recent(ours, pairs).Average(), min(len(h)-1, 5)
	for i := len(h) - samples; i < len(h); i++ {
		for rank, then := range h[:i].recent(ours, pairs).Average() {
			skills[rank] += (float64(h[i].Opponent[rank]) - then) / float64(samples)
		}
	}
	return p.space.Nearest(skills)
}

func (p *picker) bestOf(candidates, against teams.Mix) coach.Team {
	best, _ := p.space.NewReplies(candidates).Best(against)
	return best
}

// A cue is something that may decide whether the opponent changes its team, as a number.
type cue int

// cues returns those for the next pair. Expected says whether the guesses favour a change.
func (h history) cues(expected bool) []cue {
	var run, lostPairs, lostGames, notWon, streak cue
	for i := len(h) - 1; i >= 0; i-- {
		if streak == run {
			streak += cueIf(h[i].Net() > 0)
		}
		run++
		lostPairs += cueIf(h[i].Net() > 0)
		notWon += cueIf(h[i].Net() >= 0)
		lostGames += cueIf(h[i].Nets[0] > 0) + cueIf(h[i].Nets[1] > 0)
		if h.changed(i) {
			break
		}
	}
	return []cue{0, cueIf(expected), cueIf(streak > 0), run, lostPairs, lostGames, notWon, streak}
}

func cueIf(condition bool) cue {
	if condition {
		return 1
	}
	return 0
}
