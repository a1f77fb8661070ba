package cli

import (
	"github.com/spf13/cobra"

	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/publish"
)

func (a *app) rateCommand() *cobra.Command {
	var out, title string
	command := &cobra.Command{
		Use:   "rate FILE",
		Short: "Give league ratings for battles played elsewhere",
		Long: `Rate entrants from a table of battles with the headings season, a, b, score_a
and score_b, and perhaps division. FILE is CSV, TSV, text, Markdown, JSON or
xlsx, or - for standard input.

Ratings start at 0. A battle is worth the enemy's rating when the season began
plus 800·log20(my score / enemy's score), a score of 0 counting as 1/2. A rating
is the mean worth of an entrant's battles.`,
		Args: arguments("FILE"),
		RunE: func(command *cobra.Command, args []string) error {
			return a.rate(args[0], out, title, resultFlags(command))
		},
	}
	a.addExamples(command,
		example{anyGame, "rate battles.csv"},
		example{anyGame, "rate league.xlsx --sheet Results --json"},
	)
	a.loader.AddTableFlags(command)
	addPublishFlags(command, &out, &title)
	return a.takesPaths(command, 0)
}

type rateResult struct {
	Title    string             `json:"title,omitempty"`
	Battles  int                `json:"battles"`
	Rejected []roster.Rejection `json:"rejected"`
	Ratings  tournament.Ratings `json:"ratings"`
}

func (a *app) rate(path, out, title string, flags []string) error {
	if err := a.checkOut(out, path); err != nil {
		return err
	}
	file, err := a.loader.OpenFile(path)
	if err != nil {
		return err
	}
	log, err := parallel.Await(a.ctx, func() (*tournament.BattleLog, error) { return tournament.ReadBattles(file) })
	if err != nil {
		return err
	}
	a.Note("%s", log.Layout)
	if err := a.loader.Skip(file.Name(), log.Rejected); err != nil {
		return err
	}
	for _, note := range log.Notes {
		a.Warn("%s: %s", file.Name(), note)
	}
	ratings, err := parallel.Await(a.ctx, func() (tournament.Ratings, error) { return tournament.Rate(log.Battles) })
	if err != nil {
		return err
	}
	result := rateResult{title, len(log.Battles), log.Rejected, ratings}
	if out != "" {
		command := a.Command(append([]string{"rate", path}, flags...)...)
		if err := a.publish(out, publish.Ratings(title, ratings, log.Rejected, command, result)); err != nil {
			return err
		}
	}
	if a.JSON {
		return printJSON(a, result)
	}
	table := ratings.Table()
	a.sayTitle(title)
	a.Table(table.Header, table.Rows)
	return nil
}
