// Package codes gives entrants codes in place of their names, and keeps the key to them.
package codes

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strconv"
	"unicode/utf8"

	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
)

// A Key says whose each code is. It grows from round to round, so that a person keeps their code.
type Key struct {
	path     string
	rows     [][]string // code, name
	stored   int        // how many of those are in the file
	byName   map[string]string
	byFolded map[string]string
	taken    map[string]bool
	// given holds the name that each code stands for in this round.
	given  map[string]string
	secret string
}

// Open reads the key at a path, or starts one if there is no file. New codes come from the names and
// a secret, such as a hash of the entry file. The seed would not do, since it is published.
func Open(path, secret string) (*Key, error) {
	k := &Key{path: path, byName: map[string]string{}, byFolded: map[string]string{}, taken: map[string]bool{}, given: map[string]string{}, secret: secret}
	if !outdir.Exists(path) {
		return k, nil
	}
	file, err := roster.Open(path, roster.Options{})
	if err != nil {
		return nil, err
	}
	rows, _, err := file.Table("code", "name")
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		code, name := row.Cells[0], row.Cells[1]
		if _, known := k.byName[name]; code == "" || name == "" || known || k.taken[code] {
			return nil, fmt.Errorf("%s: line %d: each row of a key needs a code and a name that no other has", path, row.Line)
		}
		k.add(code, name)
	}
	k.stored = len(k.rows)
	return k, nil
}

func (k *Key) add(code, name string) {
	k.rows, k.byName[name], k.taken[code] = append(k.rows, []string{code, name}), code, true
	if folded := text.FoldName(name); k.byFolded[folded] == "" {
		k.byFolded[folded] = code
	}
}

// Replace puts codes in the place of a round's names, and leaves empty ones. A name that is
// typed a little differently from an earlier round's keeps its code, unless that one is here too.
// It warns of new names that nearly match an absent one, which a season could not do from the codes.
func (k *Key) Replace(names []*string) (warnings []string) {
	for _, name := range names {
		if code, known := k.byName[*name]; known {
			k.given[code] = *name
		}
	}
	for _, name := range names {
		code, known := k.byName[*name]
		if *name == "" {
			continue
		} else if !known {
			if code = k.byFolded[text.FoldName(*name)]; code == "" || k.given[code] != "" {
				code = k.newCode(*name)
				k.add(code, *name)
			}
			k.byName[*name], k.given[code] = code, *name
		}
		*name = code
	}
	const mostCompared = 1e7 // pairs of names
	if k.stored*(len(k.rows)-k.stored) > mostCompared {
		return nil
	}
	var added []text.NameWords
	for _, row := range k.rows[k.stored:] {
		added = append(added, text.WordsOf(row[1]))
	}
	for _, absent := range k.rows[:k.stored] {
		words := text.WordsOf(absent[1])
		for i, row := range k.rows[k.stored:] {
			if k.given[absent[0]] == "" && words.NearlyMatch(added[i]) {
				warnings = append(warnings, fmt.Sprintf("%s is new, and nearly matches %s; if they are one person, give their season Options.Renames=%s=%s",
					text.Quote(row[1]), text.Quote(absent[1]), row[0], absent[0]))
			}
		}
	}
	return warnings
}

// newCode returns three letters and three digits. With no vowels they spell no word, and no spreadsheet takes them for a number or a date.
func (k *Key) newCode(name string) string {
	const letters = "BCDFGHJKLMNPQRSTVWXZ"
	for try := 0; ; try++ {
		hash := sha256.Sum256([]byte(k.secret + "\n" + strconv.Itoa(try) + "\n" + name))
		letter := func(i int) byte { return letters[int(hash[i])%len(letters)] }
		if code := fmt.Sprintf("%c%c%c%03d", letter(0), letter(1), letter(2), (int(hash[3])<<8|int(hash[4]))%1000); !k.taken[code] {
			return code
		}
	}
}

// Code returns the code of a name as an organiser might type it, or else the word as it is.
func (k *Key) Code(word string) string {
	for _, code := range []string{k.byName[word], k.byFolded[text.FoldName(word)]} {
		if code != "" && !k.taken[word] {
			return code
		}
	}
	return word
}

// header starts a key. The mark has Excel read it as UTF-8.
const header = "\ufeffcode,name"

// Save adds the new codes to the end of the key's file, so that any notes in further columns stay.
func (k *Key) Save() error {
	if len(k.rows) == k.stored {
		return nil
	}
	earlier := []byte(header)
	if outdir.Exists(k.path) {
		var err error
		if earlier, err = os.ReadFile(k.path); err != nil {
			return err
		} else if !utf8.Valid(earlier) || !bytes.HasPrefix(earlier, []byte(header)) && !bytes.HasPrefix(earlier, []byte("code,name")) {
			return fmt.Errorf("%s needs new codes; save it as UTF-8 with commas, and with code and name as its first headings", k.path)
		}
	}
	return outdir.Save(k.path, func(w io.Writer) error {
		if _, err := fmt.Fprintf(w, "%s\n", bytes.TrimRight(earlier, "\r\n")); err != nil {
			return err
		}
		return roster.WriteCSV(w, nil, k.rows[k.stored:])
	})
}
