package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestNoticesOfTheProgram(t *testing.T) {
	notices, err := licenceNotices(nil, "../../../cmd/contender")
	if err != nil || !utf8.Valid(notices) {
		t.Fatalf("got %v, or text that is not UTF-8", err)
	}
	for _, want := range []string{
		"=== Go ===", "--- License.txt ---", "Agniva De Sarker", "The FreeType Project (www.freetype.org)", "--- licenses/ftl.txt ---",
		"--- THIRD_PARTY_LICENSES/Cephes-LICENSE ---", "SIL OPEN FONT LICENSE", "--- PATENTS ---", "Kurt Jung", "Sun Microsystems",
	} {
		if !strings.Contains(string(notices), want) {
			t.Errorf("the notices lack %q", want)
		}
	}
}

func TestNoticesAreThoseOfLinkedPackages(t *testing.T) {
	root := t.TempDir()
	packages := []listedPackage{{Root: root, Dir: filepath.Join(root, "a", "b")}}
	write := func(name, text string) {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("a/b/license.go", "package b")
	write("unlinked/LICENSE", "unlinked")
	if _, err := moduleNotices(packages); err == nil {
		t.Error("a module without a licence is accepted")
	}
	write("a/NOTICE.md", "above")
	if got, err := moduleNotices(packages); err != nil || got != "--- a/NOTICE.md ---\n\nabove" {
		t.Errorf("got %q, %v", got, err)
	}
}
