package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/evolve/forecast"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/crowd"
	"github.com/contender/contender/internal/text"
)

func printErrors(fields []*field) error {
	even := crowd.Unfitted() // equal numbers serve as logits too
	var rows [][]string
	for i, f := range fields {
		seen, _ := split(fields, i)
		best, err := likeliest(seen)
		if err != nil {
			return err
		}
		row := []string{f.name}
		for _, x := range []float64{1 / float64(len(f.entries)), f.scoreError(even.Shares), f.scoreError(asLogits(best))} {
			row = append(row, strconv.FormatFloat(x, 'f', 4, 64))
		}
		rows = append(rows, row)
	}
	return text.WriteTable(os.Stdout, []string{"field", "a perfect model", "equal shares", "held-out fit"}, rows)
}

// printTrials forecasts each field with a fit that has not seen it, and shows where the entries would have come.
func printTrials(ctx context.Context, fields []*field, seed games.Seed) error {
	var rows [][]string
	var ahead, plainAhead, widths []float64
	var wins, held int
	for i, f := range fields {
		seen, past := split(fields, i)
		fit, err := fitTo(seen)
		if err != nil {
			return err
		}
		trial, err := forecast.Try(ctx, f.withCrowd(ctx, f.rules.ModelOf(&fit), past), past, f.entries, forecast.Options{Seed: seed, Portfolio: 5})
		if err != nil {
			return err
		}
		plain, err := f.plainPlace(ctx, seed)
		if err != nil {
			return err
		}
		o, place, n := trial.Outlook, trial.Forecast.Place, float64(len(f.entries))
		row := []string{f.name, strconv.Itoa(trial.Of), strconv.Itoa(place), fmt.Sprintf("%d to %d", o.Low, o.High), strconv.Itoa(trial.Portfolio.Place), strconv.Itoa(plain), "", "", ""}
		for k, baseline := range []forecast.Placing[blotto.Entry]{trial.LastReply, trial.PooledReply, trial.ModelAlone} {
			if len(past) > 0 {
				row[6+k] = strconv.Itoa(baseline.Place)
			}
		}
		rows = append(rows, row)
		ahead, plainAhead, widths = append(ahead, float64(place-1)/n), append(plainAhead, float64(plain-1)/n), append(widths, float64(o.High-o.Low)/n)
		if place == 1 {
			wins++
		}
		if o.Low <= place && place <= o.High {
			held++
		}
	}
	header := []string{"field", "out of", "place", "80% interval", "best of five", "plain evolve", "reply to last", "reply to all", "model alone"}
	if err := text.WriteTable(os.Stdout, header, rows); err != nil {
		return err
	}
	median := func(shares []float64) string {
		slices.Sort(shares)
		return text.Number(100*stat.Quantile(0.5, stat.Empirical, shares, nil), 1) + "%"
	}
	fmt.Printf("\nShare of the field ahead: median %s, worst %s (plain evolve: median %s). First in %d of %d.\n", median(ahead), text.Percent(slices.Max(ahead)), median(plainAhead), wins, len(fields))
	fmt.Printf("The interval holds the place in %d, and its median width is %s of the field.\n", held, median(widths))
	return nil
}

// withCrowd returns the field's game with another model of the crowd. It adapts
// the game first, since adapting brings back the game's own model, which has seen the field.
func (f *field) withCrowd(ctx context.Context, model games.CrowdModel[blotto.Entry], past [][]blotto.Entry) *games.Capabilities[blotto.Entry] {
	game := *arena.Adapt(ctx, f.game, slices.Concat(past...), false)
	game.Crowd = model
	return &game
}

// plainPlace returns the place of the entry that coevolution finds with no forecast.
func (f *field) plainPlace(ctx context.Context, seed games.Seed) (int, error) {
	run, err := evolve.Run(ctx, f.game, evolve.Options[blotto.Entry]{Settings: evolve.Settings{Seed: seed}})
	if err != nil {
		return 0, err
	}
	placings, err := arena.Place(ctx, f.game, []blotto.Entry{run.Best[0].Entry}, f.entries, arena.Options{})
	if err != nil {
		return 0, err
	}
	return placings[0].Place, nil
}
