package puppetdb

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/go-json-experiment/json/jsontext"
)

func nodeWith(name, facts string) []*Node { return []*Node{{Name: name, Facts: []byte(facts)}} }

func save(path string, nodes []*Node) error {
	file, err := OpenFile(path, true)
	if err != nil {
		return err
	}
	return errors.Join(file.Save(context.Background(), nodes), file.Close())
}

func open(t *testing.T, path string) *File {
	file := must(OpenFile(path, false))
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestTheSampleIsWrittenAsItIsRead(t *testing.T) {
	sample := must(os.ReadFile(sampleFile))
	path := writeFile(t, "pdb.json", string(sample))
	if err := save(path, nil); err != nil || !bytes.Equal(must(os.ReadFile(path)), sample) {
		t.Errorf("%v\n%s", err, must(os.ReadFile(path)))
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	indented := jsontext.Value(must(os.ReadFile(sampleFile)))
	if err := indented.Indent(); err != nil {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(indented), "\n", "\r\n")
	wide := must(binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+text))))
	want := answerOf(t, openSample(t), "resources {}")
	for _, saved := range []string{text, "\ufeff" + text, string(wide)} {
		if got := answerOf(t, open(t, writeFile(t, "pdb.json", saved)), "resources {}"); got != want || got == refused {
			t.Errorf("got %s", got)
		}
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	const head = `{"format":"purser-puppetdb","version":1,` + "\n"
	for text, want := range map[string]string{
		`{"format":"purser-puppetdb","more":1,"version":2,"nodes":[]}`: "has version 2, and this purser reads version 1",
		`{"os":{"family":"Debian"}}`:                                   "This is no PuppetDB file",
		"":                                                             "it ends too soon",
		"[]":                                                           "an object is expected",
		head + `"nodes":{"a":{"facts":{"x":`:                           ":2: Cannot read this PuppetDB file: it ends too soon",
		head + `"node":{}}`:                                            `the key "node" is unknown`,
		head + `"nodes":{"a":{"fact":{}}}}`:                            `the key "fact" is unknown`,
		head + `"nodes":{"a":{"facts":[]}}}`:                           `"facts" of a must be an object`,
		head + `"nodes":{"a":{},` + "\n" + `"a":{}}}`:                  "pdb.json:3: Cannot read this PuppetDB file: duplicate",
		head + `"nodes":{}} {}`:                                        "more text after its end",
	} {
		path := writeFile(t, "pdb.json", text)
		mentions(t, save(path, nil), "pdb.json", want)
		if string(must(os.ReadFile(path))) != text {
			t.Errorf("%q was replaced", text)
		}
	}
	for resource, want := range map[string]string{
		`{"type":"A","title":1}`: "/resources/0/title has the wrong type", `{"type":"A"}`: "needs a type, a title",
		`{"type":"A","title":"a","exportd":true}`: `the key "exportd" is unknown`,
	} {
		path := writeFile(t, "pdb.json", head+`"nodes":{"a":{"catalog":{"resources":[`+resource+`]}}}}`)
		_, err := open(t, path).Query(t.Context(), str("resources {}"))
		mentions(t, err, "pdb.json:2:", want)
	}
	_, err := OpenFile(filepath.Join(t.TempDir(), "missing.json"), false)
	mentions(t, err, "cannot read the PuppetDB file", "missing.json")
}

func TestWhatAFileCannotAnswerIsNamed(t *testing.T) {
	for query, want := range map[string]string{
		"reports {}":                                  "no entity 'reports'",
		"nodes { events { line = 1 } }":               "no entity 'events'",
		`nodes[to_string(facts_timestamp, "DAY")] {}`: "no function to_string",
		`nodes { certnme = "a" }`:                     "did you mean 'certname'?",
		"facts[sum(value)] {}":                        "takes numbers",
		`["from","nodes",` + strings.Repeat(`["not",`, 900) + "[]" + strings.Repeat("]", 901): "nests deeper than",
	} {
		_, err := openSample(t).Query(t.Context(), str(query))
		mentions(t, err, sampleFile, want)
	}
}

func TestAFileKeepsWhatOnlyAServerKnows(t *testing.T) {
	const query = `nodes[certname] { latest_report_status = "failed" and report_timestamp < "2025-03-01T11:02:00+01:00" }`
	if got := answerOf(t, openSample(t), query); got != `[{"certname":"web1.example.com"}]` {
		t.Error(got)
	}
}

func TestAFileTakesDottedPathsWhereTheServerRefusesThem(t *testing.T) {
	const query = `inventory[certname] { facts.role in ["web", "db"] order by facts.cores }`
	if got := answerOf(t, openSample(t), query); got != `[{"certname":"web1.example.com"},{"certname":"db1.example.com"}]` {
		t.Error(got)
	}
}

func TestSavingReplacesOnlyWhatIsGiven(t *testing.T) {
	path := writeFile(t, "pdb.json", string(must(os.ReadFile(sampleFile))))
	mentions(t, open(t, path).Save(t.Context(), nil), "unless --commit")
	if err := errors.Join(os.Chmod(path, 0o644), save(path, nodeWith("db1.example.com", `{"role":"new"}`))); err != nil {
		t.Fatal(err)
	}
	const query = `resources[title] { certname in inventory[certname] { facts.role = "new" } }`
	if got := answerOf(t, open(t, path), query); got != `[{"title":"Role::Db"},{"title":"db1"}]` {
		t.Error(got)
	}
	if mode := must(os.Stat(path)).Mode(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the mode is %v", mode)
	}
}

func TestWritersLoseNothing(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "pdb.json")
	const writers, each = 6, 4
	var running sync.WaitGroup
	for writer := range writers {
		running.Go(func() {
			for i := range each {
				if err := save(path, nodeWith(fmt.Sprint(writer, ".", i), "{}")); err != nil {
					t.Error(err)
				}
			}
		})
	}
	running.Wait()
	if names := must(open(t, path).Names(t.Context())); len(names) != writers*each || len(must(os.ReadDir(folder))) != 1 {
		t.Error(names, must(os.ReadDir(folder)))
	}
}

const writerVariable = "PURSER_TEST_WRITER"

// TestMain lets a test run this program as a writer that never ends.
func TestMain(m *testing.M) {
	for i, path := 0, os.Getenv(writerVariable); path != ""; i++ {
		if err := save(path, nodeWith("busy", fmt.Sprintf(`{"n":%d,"pad":"%s"}`, i, strings.Repeat("x", 1<<18)))); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		fmt.Println("saved")
	}
	m.Run()
}

func TestAKilledWriterLeavesAWholeFileAndNoLock(t *testing.T) {
	path := writeFile(t, "pdb.json", string(must(os.ReadFile(sampleFile))))
	for round := range 5 {
		writer := exec.Command(must(os.Executable()))
		writer.Env = append(os.Environ(), writerVariable+"="+path)
		output := bufio.NewReader(must(writer.StdoutPipe()))
		if err := writer.Start(); err != nil {
			t.Fatal(err)
		}
		first, _ := output.ReadString('\n')
		time.Sleep(time.Duration(round) * 700 * time.Microsecond)
		if err := writer.Process.Kill(); err != nil || writer.Wait() == nil || first != "saved\n" {
			t.Fatal(first, err)
		}
		if err := save(path, nodeWith(fmt.Sprint("after", round), "{}")); err != nil {
			t.Fatal(err)
		}
	}
	if names := must(open(t, path).Names(t.Context())); len(names) != 4+1+5 {
		t.Error(names)
	}
}
