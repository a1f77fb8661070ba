package hockey

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/teams"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

// A mix is a manager that draws its team afresh for each pair. Its teams are
// distinct, heaviest first, and keep the weights they were given.
type mix struct{ shares teams.Mix }

// Weights lie within this factor of 1, so that their notation stays short.
const weightRange = 1e12

// newMix returns the entry that fields these teams, of which there must be at least one.
func newMix(shares teams.Mix) Entry {
	byTeam := func(a, b teams.Share) int { return slices.Compare(b.Team[:], a.Team[:]) }
	slices.SortStableFunc(shares, byTeam)
	m := &mix{}
	for _, s := range shares {
		if last := len(m.shares) - 1; last >= 0 && m.shares[last].Team == s.Team {
			m.shares[last].Weight += s.Weight
		} else {
			m.shares = append(m.shares, s)
		}
	}
	slices.SortStableFunc(m.shares, func(a, b teams.Share) int { return cmp.Compare(b.Weight, a.Weight) })
	if len(m.shares) == 1 {
		return Entry{team: m.shares[0].Team}
	}
	return Entry{m.shares[0].Team, m}
}

// Mix implements games.Mixer. It rounds each team's share to nine decimals.
func (g *game) Mix(entries []Entry, weights []float64) (Entry, bool) {
	if len(entries) != len(weights) || slices.ContainsFunc(entries, Entry.isManager) {
		return Entry{}, false
	}
	total := 0.0
	for _, weight := range weights {
		total += max(weight, 0)
	}
	var shares teams.Mix
	for i, entry := range entries {
		if weight := stats.RoundScore(weights[i] / total); weight > 0 {
			shares = append(shares, teams.Share{Team: entry.team, Weight: weight})
		}
	}
	if len(shares) == 0 {
		return Entry{}, false
	}
	return newMix(shares), true
}

// String has no commas or semicolons, so that a mix stays one cell of any table.
func (m *mix) String() string {
	parts := make([]string, len(m.shares))
	for i, s := range m.shares {
		parts[i] = strconv.FormatFloat(s.Weight, 'f', -1, 64) + ": " + coach.Spell(s.Team[:], " ")
	}
	return mixName + " " + strings.Join(parts, " + ")
}

// parseMix reads "WEIGHT: TEAM + WEIGHT: TEAM".
func (g *game) parseMix(notation string) (Entry, error) {
	var shares teams.Mix
	total := 0.0
	for part := range strings.SplitSeq(notation, "+") {
		s, err := g.parseShare(part)
		if err != nil {
			return Entry{}, fmt.Errorf("team %d of the mix: %w", len(shares)+1, err)
		}
		shares, total = append(shares, s), total+s.Weight
	}
	// Half the range, so that weights still fit when those of one team are added up.
	if total > weightRange/2 {
		return Entry{}, errors.New("the weights of the mix are too large; scale them down")
	}
	return newMix(shares), nil
}

func (g *game) parseShare(notation string) (teams.Share, error) {
	word, skills, ok := strings.Cut(notation, ":")
	if !ok {
		return teams.Share{}, errors.New("has no weight; write a mix as mix WEIGHT: TEAM + WEIGHT: TEAM")
	}
	word = strings.TrimFunc(word, separates)
	weight, err := strconv.ParseFloat(word, 64)
	if err != nil || !(weight >= 1/weightRange) {
		return teams.Share{}, fmt.Errorf("weight %s is not a positive number such as 0.25", text.Quote(word))
	}
	t, err := g.parseTeam(skills)
	return teams.Share{Team: t, Weight: weight}, err
}

// shares returns the teams that an entry fields, weighted by their chances, or
// nil if that depends on its opponent.
func (e Entry) shares() teams.Mix {
	switch m := e.manager.(type) {
	case nil:
		return teams.Only(e.team)
	case *mix:
		shares, total := slices.Clone(m.shares), m.shares.Total()
		for i := range shares {
			shares[i].Weight /= total
		}
		return shares
	}
	return nil
}

// A pairing is two teams and the chance that they meet.
type pairing struct {
	a, b   team
	chance float64
}

// mostPairings keeps the expectation of two mixes to seconds with the exact coach.
const mostPairings = 1000

// pairings lists the teams that may meet when two entries do. It returns false
// if that depends on the series so far, or if there are too many.
func pairings(a, b Entry) ([]pairing, bool) {
	sharesA, sharesB := a.shares(), b.shares()
	if len(sharesA)*len(sharesB) > mostPairings {
		return nil, false
	}
	var all []pairing
	for _, x := range sharesA {
		for _, y := range sharesB {
			all = append(all, pairing{x.Team, y.Team, x.Weight * y.Weight})
		}
	}
	return all, len(all) > 0
}
