package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/text"
)

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check GAME [FILE]",
		Short: "Say who is in and whom to chase, or test a game",
		Long: `With FILE, list who has sent a valid entry, and who has not and why. No entry or
result is shown, so it can be run before the deadline, and in front of a class.

Without FILE, run the conformance test on the game: one seed must give one result,
and neither seat may have an advantage. A game file's program is also timed
against the cost that the file states.`,
		Args: func(c *cobra.Command, args []string) error {
			if len(args) <= 1 {
				return arguments("GAME")(c, args)
			}
			return arguments("GAME", "FILE")(c, args)
		},
	}
	a.addExamples(command, example{anyGame, "check {game} entries.xlsx --deadline '2026-03-04 17:00' --keep last"}, example{anyGame, "check my-game.toml"})
	a.loader.AddInputFlags(command)
	a.forGame(command, func(g Game, paths []string) error {
		if len(paths) > 0 {
			return g.checkEntries(a, paths[0])
		} else if flags := resultFlags(command); len(flags) > 0 {
			return console.Misusef("%s needs a FILE of entries", flags[0])
		}
		return a.checkConformance(g)
	})
	return a.takesPaths(command, 1)
}

type entriesResult struct {
	Game     string             `json:"game"`
	Rules    games.RuleChoice   `json:"rules"`
	Valid    int                `json:"valid"`
	Entrants []checkedEntrant   `json:"entrants"`
	Rejected []roster.Rejection `json:"rejected"`
}

type checkedEntrant struct {
	Line int    `json:"line"`
	Name string `json:"name"`
}

func (g bound[E]) checkEntries(a *app, path string) error {
	a.loader.HideEntries()
	game, file, err := load.Check(a.loader, g.kind, path)
	if file.Roster == nil {
		return err
	}
	result := entriesResult{game.Info.Name, game.Info.Rules, len(file.Entrants), []checkedEntrant{}, append([]roster.Rejection{}, file.Rejected...)}
	for _, entrant := range file.Entrants {
		result.Entrants = append(result.Entrants, checkedEntrant{entrant.Line, entrant.Name})
	}
	if a.JSON {
		return errors.Join(printJSON(a, result), err)
	}
	a.Heading(game.Info, nil)
	a.Say("%s in, and %s to chase.", text.Count(result.Valid, "entry is", "entries are"), text.Count(len(result.Rejected), "row is", "rows are"))
	a.Sections(result.tables())
	return err
}

func (r entriesResult) tables() []games.Section {
	in := games.Section{Title: "In", Header: []string{"line", "name"}}
	lines := map[string]int{}
	for _, entrant := range r.Entrants {
		in.Rows, lines[text.FoldName(entrant.Name)] = append(in.Rows, []string{strconv.Itoa(entrant.Line), entrant.Name}), entrant.Line
	}
	chase := games.Section{Title: "To chase", Header: []string{"line", "name", "cause"}}
	for _, row := range r.Rejected {
		if line, ok := lines[text.FoldName(row.Name)]; ok {
			row.Reason += fmt.Sprintf(" (but line %d, of that name, is in)", line)
		}
		chase.Rows = append(chase.Rows, []string{strconv.Itoa(row.Line), row.Name, row.Reason})
	}
	return slices.DeleteFunc([]games.Section{in, chase}, func(table games.Section) bool { return table.Rows == nil })
}
