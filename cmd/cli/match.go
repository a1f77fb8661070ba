package cli

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/text"
)

// A matchFlag is "--match A B" or "--match A --match B".
type matchFlag struct {
	sides []string
	next  int // the index of the argument after the first --match
}

// attach adds the flag to a command. A flag takes one word, so B arrives among
// the arguments, and is taken out before they are checked and used.
func (m *matchFlag) attach(command *cobra.Command) {
	command.Flags().Func("match", "replay the meeting of `A B`, two names or places, in place of the standings", func(side string) error {
		m.sides, m.next = append(m.sides, side), command.Flags().NArg()
		return nil
	})
	check, run := command.Args, command.RunE
	var rest []string
	command.Args = func(c *cobra.Command, args []string) error {
		rest = args
		if len(m.sides) == 1 && m.next < len(args) && check(c, args) != nil {
			m.sides = append(m.sides, args[m.next])
			rest = slices.Concat(args[:m.next], args[m.next+1:])
		}
		if len(m.sides) != 0 && len(m.sides) != 2 {
			return console.Misusef("--match takes two names or places, as in --match 1 2")
		}
		return check(c, rest)
	}
	command.RunE = func(c *cobra.Command, _ []string) error { return run(c, rest) }
}

type matchResult struct {
	Game     string              `json:"game"`
	Rules    games.RuleChoice    `json:"rules"`
	Seed     games.Seed          `json:"seed"`
	Schedule tournament.Schedule `json:"schedule"`
	Rejected []load.Rejection    `json:"rejected"`
	*tournament.Meeting
}

func replayMatch[E any](a *app, game *games.Capabilities[E], file load.File[E], request tournamentRequest) error {
	options, info := request.options, game.Info
	schedule := cmp.Or(options.Schedule, tournament.RoundRobin)
	if !request.seeded && !(schedule == tournament.RoundRobin && game.Certain(file.Entries()...)) {
		a.Warn("without --seed this is a meeting of a new tournament; give the seed shown with the standings to replay theirs")
	}
	traces := 3
	if request.trace {
		traces = math.MaxInt
	}
	var finish func()
	options.Progress, finish = a.Progress("playing")
	meeting, err := tournament.Replay(a.ctx, game, file.Roster, options, request.match.sides[0], request.match.sides[1], traces)
	finish()
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	if a.JSON {
		return printJSON(a, matchResult{info.Name, info.Rules, options.Seed, schedule, load.Rejections(file), meeting})
	}
	a.Heading(info, &options.Seed)
	a.printMeeting(meeting)
	return nil
}

func (a *app) printMeeting(m *tournament.Meeting) {
	number := func(x float64) string { return text.Number(x, 3) }
	rows := [][]string{
		{"name", "entry", "wins", "ties", "losses", "score"},
		{m.Names[0], m.Entries[0], number(m.Wins), number(m.Ties), number(m.Losses), number(m.Scores[0])},
		{m.Names[1], m.Entries[1], number(m.Losses), number(m.Ties), number(m.Wins), number(m.Scores[1])},
	}
	for i := 0; i < len(rows) && m.Entries[0] == ""; i++ { // they are hidden
		rows[i] = slices.Delete(rows[i], 1, 2)
	}
	a.Table(rows[0], rows[1:])
	list := games.Section{Header: []string{"match", "result for " + m.Names[0]}, Notes: m.Notes}
	if m.Matches[0].Points != nil {
		list.Header = append(list.Header, "for", "against")
	}
	var traces []games.Section
	for _, match := range m.Matches {
		row := []string{matchLabel(match), verdict(match.Record)}
		if match.Points != nil {
			row = append(row, number(match.Points[0]), number(match.Points[1]))
		}
		list.Rows = append(list.Rows, row)
		if match.Trace != nil {
			if match.Seats != m.Names && !sideLetter.MatchString(m.Entries[0]+" "+m.Entries[1]) {
				match.Seats, match.Trace = m.Names, swapSides(match.Trace)
			}
			title := fmt.Sprintf("Match %s, in which A is %s and B is %s", matchLabel(match), match.Seats[0], match.Seats[1])
			traces = append(append(traces, games.Section{Title: title}), match.Trace...)
		}
	}
	if len(traces) > 0 && m.Matches[len(m.Matches)-1].Trace == nil {
		traces = append(traces, games.Section{Notes: []string{"--trace tells the other matches too."}})
	}
	a.Sections(append([]games.Section{list}, traces...))
}

// sideLetter matches what a trace calls a side, and the article in "A tie" so as to pass over it.
var sideLetter = regexp.MustCompile(`\b(A (tie|draw)|A|B)\b`)

// swapSides returns a trace with A called B, and B called A. Exchanging the
// seats instead would, in a game with luck, tell another match than was played.
func swapSides(trace []games.Section) (swapped []games.Section) {
	other := map[string]string{"A": "B", "B": "A"}
	swap := func(cells ...string) (swapped []string) {
		for _, cell := range cells {
			swapped = append(swapped, sideLetter.ReplaceAllStringFunc(cell, func(word string) string { return cmp.Or(other[word], word) }))
		}
		return swapped
	}
	for _, s := range trace {
		section := games.Section{Title: swap(s.Title)[0], Header: swap(s.Header...), Notes: swap(s.Notes...)}
		for _, row := range s.Rows {
			section.Rows = append(section.Rows, swap(row...))
		}
		swapped = append(swapped, section)
	}
	return swapped
}

func matchLabel(match tournament.Match) string {
	if match.Season == 0 {
		return strconv.Itoa(match.Number)
	}
	return fmt.Sprintf("%d of %s season %d", match.Number, match.Division, match.Season)
}

// verdict says "win", "tie" or "loss", or gives their chances if the match is an expectation.
func verdict(r tournament.Record) string {
	var parts []string
	for i, chance := range []float64{r.Wins, r.Ties, r.Losses} {
		word := [...]string{"win", "tie", "loss"}[i]
		if chance == 1 {
			return word
		}
		parts = append(parts, text.Number(100*chance, 1)+"% "+word)
	}
	return strings.Join(parts, ", ")
}
