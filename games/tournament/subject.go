package tournament

import (
	"context"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/progress"
)

// test plays the Test schedule. The subject's duels are those that it would have in Basic.
func (c *contest[E]) test(ctx context.Context, result *Result) error {
	subject, err := c.findSubject()
	if err != nil {
		return err
	}
	n := len(c.entries)
	groups := c.draw(n, subject)
	parts := progress.Func(c.Progress).Split(float64(n)*c.meetingCost(), c.groupsCost(groups))

	matches, duels := scoredRoundRobin[E]{game: c.bouts(), entries: c.entries}, c.duels(c.entries)
	records := make([]games.Outcome, n) // each opponent's, against the subject
	scores := make([][2]float64, n)     // the subject's, then the opponent's
	err = c.each(ctx, n, c.meetingCost(), parts[0], func(i int) error {
		if i != subject {
			records[i] = matches.meet(i, subject, c.Options)
			scores[i][0], scores[i][1] = duels.scores(duels.meet(subject, i, c.Options))
		}
		return nil
	})
	if err != nil {
		return err
	}
	tallies := make([]tally, n)
	if err := c.playGroups(ctx, c.entries, groups, tallies, parts[1]); err != nil {
		return err
	}

	result.Subject = &Subject{Name: c.name(subject)}
	for i := range n {
		if i != subject {
			records[subject].Add(records[i].Flip())
			tallies[subject].solo += int64(scores[i][0])
			tallies[i].solo = int64(scores[i][1])
			result.Subject.Duels = append(result.Subject.Duels, Duel{c.name(i), recordOf(records[i].Flip()), scores[i][0], scores[i][1]})
		}
	}
	result.Subject.ShareWon = records[subject].Wins / records[subject].Matches()
	if c.rankTest(result, records, tallies); c.MostPairings > 0 {
		result.Pairings = &Pairings{Counted: "score", Omitted: "In a test, only the subject duels."}
		for i := range n {
			if i != subject {
				result.Pairings.List = append(result.Pairings.List, scoredPairing(subject, i, scores[i][0], scores[i][1]))
			}
		}
		byRow(result.Pairings.List, result.Standings, 0)
	}
	return nil
}

// rankTest ranks by the mean score in a group, or where there are no groups, in a duel.
func (c *contest[E]) rankTest(result *Result, records []games.Outcome, tallies []tally) {
	n := len(tallies)
	result.RankedBy = "group score / groups played"
	if n < groupSize {
		result.RankedBy = "solo score / duels played"
	}
	result.Standings = make([]Standing, n)
	for i, t := range tallies {
		score := float64(t.group) / float64(max(t.drawn, 1))
		if n < groupSize {
			score = float64(t.solo) / records[i].Matches()
		}
		result.Standings[i] = c.standing(i, records[i], score)
		result.Standings[i].Played = int(t.drawn)
	}
	rank(result.Standings, true)
	result.noteTooFewForGroups(n)
}
