package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/flagvalue"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/publish"
	"github.com/contender/contender/internal/season"
	"github.com/contender/contender/internal/text"
)

func (a *app) seasonCommand() *cobra.Command {
	var options season.Options
	var renames []string
	var out string
	command := &cobra.Command{
		Use:   "season RESULTS...",
		Short: "Total the results of several rounds",
		Long: `Total each person's rounds, oldest first, and show who moved in the last. Each
of RESULTS is a tournament's .json file, or the folder that holds it. The rounds'
games and rules may differ. A round that someone missed is worth 0.`,
		Args: arguments("RESULTS..."),
		RunE: func(command *cobra.Command, paths []string) error {
			for _, rename := range renames {
				from, to, _ := strings.Cut(rename, "=")
				if from, to = strings.TrimSpace(from), strings.TrimSpace(to); from == "" || to == "" || from == to {
					return console.Misusef("--rename takes two names, as OLD=NEW, not %s", text.Quote(rename))
				}
				options.Renames = append(options.Renames, season.Rename{From: from, To: to})
			}
			return a.season(paths, options, out, resultFlags(command))
		},
	}
	a.addExamples(command,
		example{anyGame, "season round-1.json round-2.json round-3.json --best 2 --out season.html"},
		example{anyGame, "season round-1 round-2 --rename 'Jon Smith=John Smith'"},
	)
	flagvalue.AddChoice(command, &options.By, "by", "what a round is worth: rank, from 1 for first place to 0 for last, or its own score (default rank)", season.ByRank, season.ByScore)
	command.Flags().Var(flagvalue.Count(&options.Best, 1, limit.Seasons), "best", "count only so many of each person's rounds, their best (default: all)")
	command.Flags().StringArrayVar(&renames, "rename", nil, "count one name's rounds as another's, given as `OLD=NEW`")
	addPublishFlags(command, &out, &options.Title)
	return a.takesPaths(command, 0)
}

func (a *app) season(arguments []string, options season.Options, out string, flags []string) error {
	paths := slices.Clone(arguments)
	for i, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			paths[i] = filepath.Join(path, publish.JSONFile)
		}
		if slices.ContainsFunc(paths[:i], func(earlier string) bool { return earlier == paths[i] || outdir.Same(earlier, paths[i]) }) {
			return console.Misusef("%s is given twice", paths[i])
		}
	}
	if err := a.checkOut(out, paths...); err != nil {
		return err
	}
	if earlier := filepath.Join(out, publish.JSONFile); out != "" {
		if _, err := a.readRound(earlier); err == nil {
			return outdir.Taken("%s holds a round's results, which the season's would replace; choose another folder", out)
		}
	}
	result, err := parallel.Await(a.ctx, func() (_ *season.Result, err error) {
		rounds := make([]season.Round, len(paths))
		for i, path := range paths {
			if rounds[i], err = a.readRound(path); err != nil {
				return nil, err
			}
		}
		return season.Total(rounds, options)
	})
	if err != nil {
		return err
	}
	a.warnAll(result.Warnings)
	var unwritten error // which is no reason to hold the standings back
	if out != "" {
		unwritten = a.publish(out, publish.Season(result, a.Command(slices.Concat([]string{"season"}, arguments, flags)...)))
	}
	if a.JSON {
		return errors.Join(unwritten, printJSON(a, result))
	}
	table := result.Table()
	a.sayTitle(result.Title)
	a.Table(table.Header, table.Rows)
	a.Say("")
	a.SayAll(append([]string{result.Summary()}, table.Notes...))
	return unwritten
}

func (a *app) readRound(path string) (season.Round, error) {
	if path == "-" {
		return season.ReadRound("standard input", a.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return season.Round{}, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	}
	defer file.Close()
	return season.ReadRound(path, file)
}
