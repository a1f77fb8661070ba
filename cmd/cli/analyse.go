package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/flagvalue"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/analysis"
	"github.com/contender/contender/internal/analysis/report"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

type analyseRequest struct {
	paths, flags []string
	options      analysis.Options
	out          folderOut
}

func (a *app) analyseCommand() *cobra.Command {
	var request analyseRequest
	command := &cobra.Command{
		Use:     "analyse GAME FILE...",
		Aliases: []string{"analyze"},
		Short:   "Show what a field plays, who beats whom, and what would survive",
		Long: `Sort a field's entries into types, and show which types beat which. Then work
out what would survive among them: in equilibrium, under replicator dynamics, and
in a Moran process. A report, charts and CSV files are left in a folder.

Several files are rounds, oldest first. The last is analysed in full, and the
report shows how the traits and types moved from round to round.`,
		Args: arguments("GAME", "FILE..."),
	}
	a.addExamples(command,
		example{anyGame, "analyse {game} entries.csv"},
		example{anyGame, "analyse {game} round-1.csv round-2.csv --population 100 --out analysis"},
	)
	flags := command.Flags()
	flags.Var(flagvalue.Count(&request.options.Population, 2, limit.MoranPopulation), "population", "members of the Moran process (default 50)")
	flags.Var(flagvalue.OptionalAmount(&request.options.Intensity), "intensity", "its strength of selection, `B` in the fitness exp(B × payoff) (default: 1 over the payoffs' span)")
	request.out.addFlag(command)
	a.addRepeatsFlag(command)
	flags.Lookup("repeats").Usage = "the fewest matches per pair in each sampled round robin, or a series' length (default: by their cost)"
	a.loader.AddInputFlags(command)
	a.forGame(command, func(g Game, paths []string) error {
		request.paths, request.flags = paths, resultFlags(command)
		if err := request.out.check(a, outdir.Folder{Kind: outdir.Analysis}, paths...); err != nil {
			return err
		}
		return g.analyse(a, request)
	})
	return a.takesPaths(command, 1)
}

type analyseResult struct {
	Game     string           `json:"game"`
	Rules    games.RuleChoice `json:"rules"`
	Seed     games.Seed       `json:"seed"`
	Run      string           `json:"run,omitempty"`
	Rejected []load.Rejection `json:"rejected"`
	*analysis.Result
	analysis.Matrices
}

// mostInJSON is the most entries whose matrices are given in JSON. The CSV files have any.
const mostInJSON = 500

func (g bound[E]) analyse(a *app, request analyseRequest) error {
	game, files, err := load.Files(a.loader, g.kind, load.ToPlay, request.paths...)
	if err != nil {
		return err
	}
	var fields []analysis.Field[E]
	for _, file := range files {
		fields = append(fields, analysis.Field[E]{Name: file.Name, Entrants: file.Entrants})
	}
	progress, finish := a.Progress("analysing")
	request.options.Options = a.arenaOptions(progress)
	analysed, err := analysis.Analyse(a.ctx, game, fields, request.options)
	finish()
	if err != nil {
		return err
	}
	info := game.Info
	result := analyseResult{Game: info.Name, Rules: info.Rules, Seed: a.seed(), Rejected: load.Rejections(files...), Result: analysed}
	if len(analysed.Entries) <= mostInJSON {
		result.Matrices = analysed.Matrices
	}
	// The result is printed even if it cannot be saved.
	result.Run, err = result.save(a, request, info)
	if a.JSON {
		return errors.Join(printJSON(a, result), err)
	}
	view := report.View{Result: analysed}
	a.Heading(info, &result.Seed)
	a.SayAll(view.Intro())
	if a.Sections(view.Summary()); err == nil {
		a.Say("")
		a.Say("Charts, CSV files and report: %s", filepath.Join(result.Run, outdir.ReportFile))
	}
	return err
}

// save fills a folder and returns it, and also writes the file that --out may name.
func (r analyseResult) save(a *app, request analyseRequest, info games.Info) (dir string, err error) {
	if dir = request.out.folder(); dir == "" {
		if dir, err = outdir.Fresh("analyse-" + info.Name); err != nil {
			return "", err
		}
	}
	release, err := outdir.Folder{Path: dir, Kind: outdir.Analysis}.Renew()
	if err != nil {
		return "", err
	}
	defer release()
	view := report.View{Result: r.Result}
	command := a.repeatCommand(append([]string{"analyse", info.Name}, request.paths...), info, request.flags, r.Seed)
	page := view.Page(info.Name, []plots.Fact{{Name: "Rules", Value: info.Rules.String()}, {Name: "Seed", Value: fmt.Sprint(r.Seed)}}, text.Command(command...))
	files, writeJSON := view.Files(), func(w io.Writer) error { return text.WriteJSON(w, r) }
	if err = outdir.Write(filepath.Join(dir, outdir.AnalysisFile), writeJSON); err == nil {
		err = parallel.Do(a.ctx, a.workers, len(files), func(i int) error { return outdir.Write(filepath.Join(dir, files[i].Name), files[i].Write) })
	}
	var warnings []string
	if err == nil {
		_, err = gallery.Request{Out: dir, Workers: a.workers, Context: a.ctx, Warnings: &warnings}.Fill(page)
	}
	exportErr := request.out.save(files[0].Write, writeJSON, page, report.MainChart, &warnings)
	a.warnAll(warnings)
	return dir, cmp.Or(err, exportErr)
}
