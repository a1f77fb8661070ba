package cli

import (
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/publish"
)

// inputFiles identifies the files that a command reads: these, and any rules
// file. Standard input counts, as the shell may have opened a file for it.
func (a *app) inputFiles(paths ...string) []fs.FileInfo {
	var files []fs.FileInfo
	for _, path := range append([]string{a.rules.source}, paths...) {
		info, err := os.Stat(path)
		if stdin, ok := a.stdin.(*os.File); ok && path == "-" {
			info, err = stdin.Stat()
		}
		if err == nil {
			files = append(files, info)
		}
	}
	return files
}

// checkOut refuses, before any work, an --out that results cannot or must not be published to.
func (a *app) checkOut(out string, inputs ...string) error {
	if out == "" {
		return nil
	}
	return publish.Check(out, a.inputFiles(inputs...)...)
}

// publish writes results to --out and says where.
func (a *app) publish(out string, results *publish.Results) error {
	paths, err := results.Write(out)
	if err == nil {
		a.note("wrote %s", strings.Join(paths, ", "))
	}
	return err
}

// repeatCommand returns the words that repeat a result. They spell the rules out, so that no rules file is needed.
func repeatCommand(arguments []string, info games.Info, flags []string, seed games.Seed) []string {
	words := append([]string{"contender"}, arguments...)
	if info.Rules.Set != "" {
		words = append(words, "--rules", info.Rules.Set)
	}
	for _, s := range info.Rules.Settings {
		words = append(words, "--set", s.Key+"="+s.Value)
	}
	return append(append(words, flags...), "--seed", fmt.Sprint(seed))
}
