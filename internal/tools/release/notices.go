package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// credits holds what a module's licence asks us to say in words of its choosing.
var credits = map[string]string{
	"github.com/golang/freetype": "Portions of this software are copyright © 2010 The FreeType Project (www.freetype.org). All rights reserved.\n" +
		"Of its two licences, it is used under the FreeType License.",
}

var (
	// noticeName matches the names of files, and of folders of files, that hold notices.
	noticeName = regexp.MustCompile(`(?i)(^|[-_.])((un)?licen[cs]es?|copying|copyright|notices?|patents|authors|ofl)($|[-_.])`)
	copyright  = regexp.MustCompile(`(?i)copyright:?\s*(©|\(c\)|\d{4})`)
	years      = regexp.MustCompile(`[\d\s,-]+`)
)

// A listedPackage is what "go list" says of a package.
type listedPackage struct {
	Dir, Root       string
	GoFiles, SFiles []string
	Module          *struct {
		Path, Dir string
		Main      bool
	}
}

// licenceNotices joins the notices of all that is linked into a program, which ask to travel with it.
func licenceNotices(env []string, program string) ([]byte, error) {
	list, err := output(env, "go", "list", "-deps", "-json=Dir,Root,GoFiles,SFiles,Module", program)
	if err != nil {
		return nil, err
	}
	byModule := map[string][]listedPackage{}
	for decoder := json.NewDecoder(strings.NewReader(list)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		if p.Module == nil {
			byModule["Go"] = append(byModule["Go"], p)
		} else if p.Root = p.Module.Dir; !p.Module.Main {
			byModule[p.Module.Path] = append(byModule[p.Module.Path], p)
		}
	}
	var all []byte
	for _, name := range slices.Sorted(maps.Keys(byModule)) {
		notices, err := moduleNotices(byModule[name])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		all = fmt.Appendf(all, "=== %s ===\n\n%s\n\n", name, strings.TrimSpace(credits[name]+"\n\n"+notices))
	}
	return all, nil
}

// moduleNotices returns the notice files in and above some packages of one
// module, then each different copyright comment in their sources.
func moduleNotices(packages []listedPackage) (string, error) {
	root := packages[0].Root
	folders := map[string]bool{root: true}
	comments := map[string]string{} // by their text without years
	for _, p := range packages {
		for dir := p.Dir; len(dir) > len(root); dir = filepath.Dir(dir) {
			folders[dir] = true
		}
		for _, name := range slices.Concat(p.GoFiles, p.SFiles) {
			source, err := os.ReadFile(filepath.Join(p.Dir, name))
			if err != nil {
				return "", err
			}
			for _, comment := range copyrightComments(source) {
				comments[years.ReplaceAllString(comment, " ")] = comment
			}
		}
	}
	var notices []string
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			// A deeper file is reached only through a folder of notices.
			switch isNotice := noticeName.MatchString(filepath.Base(path)) || filepath.Dir(path) != dir; {
			case err != nil || path == dir:
				return err
			case entry.IsDir() && !isNotice:
				return fs.SkipDir
			case entry.IsDir() || !isNotice || filepath.Ext(path) == ".go":
				return nil
			}
			contents, err := os.ReadFile(path)
			notices = append(notices, fmt.Sprintf("--- %s ---\n\n%s", filepath.ToSlash(path[len(root)+1:]), asUTF8(contents)))
			return err
		})
		if err != nil {
			return "", err
		}
	}
	if len(notices) == 0 {
		return "", fmt.Errorf("there is no licence in %s", root)
	}
	if len(comments) > 0 {
		notices = append(append(notices, "--- from the source files ---"), slices.Sorted(maps.Values(comments))...)
	}
	return strings.Join(notices, "\n\n"), nil
}

// copyrightComments returns the blocks of comment that claim a copyright. Go's scanner finds them in assembly too.
func copyrightComments(source []byte) (found []string) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, source, nil, scanner.ScanComments)
	block, last := "", 0
	lastMention := max(bytes.LastIndex(source, []byte("opyright")), bytes.LastIndex(source, []byte("OPYRIGHT")))
	for {
		at, kind, comment := s.Scan()
		if kind != token.COMMENT && kind != token.EOF && file.Offset(at) < lastMention {
			continue
		}
		line := file.PositionFor(at, false).Line
		if kind != token.COMMENT || line > last+1 {
			if copyright.MatchString(block) {
				found = append(found, strings.TrimSpace(block))
			}
			if block = ""; kind != token.COMMENT || file.Offset(at) > lastMention {
				return found
			}
		}
		block, last = block+comment+"\n", line+strings.Count(comment, "\n")
	}
}

// asUTF8 takes text that is not UTF-8 to be Latin-1, as FreeType's licence is.
func asUTF8(contents []byte) string {
	if !utf8.Valid(contents) {
		contents, _ = charmap.ISO8859_1.NewDecoder().Bytes(contents) // every byte is a letter of it
	}
	return string(contents)
}
