package heat

import (
	"encoding/base64"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/internal/valuesize"
	"github.com/purser-iac/purser/interpreter/function"
)

// maxNesting bounds how deep stacks, and the files that name one another, nest.
const maxNesting = 100

// A loader gathers files as Heat's client does: all that a template or an environment names, used or not.
// It knows each by its name, which is its path from the folder of the root template.
type loader struct {
	files     *source.Reader
	rootFile  string
	texts     map[string]value.Value
	templates map[string]*template
	loaded    []*template // each after those that it names
	open      []string    // the templates that are being loaded
}

func newLoader(files *source.Reader, rootFile string) *loader {
	return &loader{files: files, rootFile: rootFile, texts: map[string]value.Value{}, templates: map[string]*template{}}
}

func isTemplatePath(text string) bool {
	return strings.HasSuffix(text, ".yaml") || strings.HasSuffix(text, ".template")
}

func (l *loader) root() (*template, error) {
	t, err := l.template(filepath.Base(l.rootFile), l.rootFile)
	if err != nil {
		return nil, err
	}
	return t, t.unusable
}

// locate returns the name and the absolute path of a file that is written in another.
func (l *loader) locate(written, in string) (name, file string, err error) {
	if strings.Contains(written, "://") {
		return "", "", fmt.Errorf("Cannot fetch %s: purser reads no URL, so keep a local copy", written)
	}
	if file = source.Clean(written); !source.IsAbs(file) {
		file = source.Clean(filepath.Join(filepath.Dir(in), written))
	}
	name, err = filepath.Rel(filepath.Dir(l.rootFile), file)
	return source.Slashed(name), file, err
}

// include loads a file as a template or as text, and returns its name.
func (l *loader) include(path *function.Snippet, asTemplate bool) (string, error) {
	written, _ := path.Text()
	name, file, err := l.locate(written, path.Position.File)
	if err == nil && asTemplate {
		_, err = l.template(name, file)
	} else if err == nil {
		err = l.text(name, file)
	}
	if err != nil {
		return "", catalog.Locate(err, path.Position)
	}
	return name, nil
}

func (l *loader) text(name, file string) error {
	if l.texts[name] != nil {
		return nil
	}
	text, err := l.files.Read(file)
	if !utf8.ValidString(text) { // the client sends such a file in Base64, in lines
		var lines strings.Builder
		for line := range slices.Chunk([]byte(text), 57) {
			lines.WriteString(base64.StdEncoding.EncodeToString(line) + "\n")
		}
		text = lines.String()
	}
	l.texts[name] = value.NewFrozenString(text)
	return err
}

func (l *loader) template(name, file string) (*template, error) {
	if at := slices.Index(l.open, name); at >= 0 {
		return nil, fmt.Errorf("The template %s includes itself: %s => %s", name, strings.Join(l.open[at:], " => "), name)
	}
	if known := l.templates[name]; known != nil {
		return known, nil
	}
	if len(l.open) >= maxNesting {
		return nil, fmt.Errorf("Templates nest deeper than %d levels", maxNesting)
	}
	text, err := l.files.Read(file)
	if err != nil {
		return nil, err
	}
	t := &template{name: name, file: file, mentionsHidden: strings.Contains(textfile.Decode(text), "hidden")}
	l.templates[name] = t
	if t.root, err = parseTemplate(file, text); err != nil {
		t.unusable = function.Within(err, catalog.Position{File: file}, "Template "+name)
		return t, nil
	}
	l.open = append(l.open, name)
	t.root, err = l.gather(t, t.root)
	if l.open = l.open[:len(l.open)-1]; err != nil {
		return nil, err
	}
	l.loaded = append(l.loaded, t)
	return t, t.readHead()
}

// parseTemplate drops the white space around a template first, as the client does. It keeps the count of lines.
func parseTemplate(file, text string) (root *function.Snippet, err error) {
	if err := textfile.RefuseUTF16(file, text, "Heat's client"); err != nil {
		return nil, err
	}
	text = textfile.Decode(text)
	content := strings.TrimLeftFunc(text, python.IsSpace)
	text = strings.Repeat("\n", strings.Count(text[:len(text)-len(content)], "\n")) + python.Strip(content)
	if strings.HasPrefix(content, "{") {
		root, err = dialect().ReadJSON(file, text)
	} else {
		root, err = dialect().ReadYAML(file, text)
	}
	switch {
	case err != nil:
		return nil, err
	case root.Find(versionKey) != nil:
		return root, nil
	case root.Find("AWSTemplateFormatVersion") != nil || root.Find("HeatTemplateFormatVersion") != nil:
		return nil, errors.New("it has no " + versionKey + ", and purser does not run CloudFormation's format inside Heat")
	}
	return nil, errors.New("it must be a map with the key " + versionKey)
}

// gather loads the files that a part of a template names, and returns the part with their names for their paths.
func (l *loader) gather(t *template, s *function.Snippet) (*function.Snippet, error) {
	t.size += valuesize.Item
	return s.Rewrite(func(key string, part *function.Snippet) (*function.Snippet, error) {
		path, isText := part.Text()
		if !isText || key != "get_file" && (key != "type" || !isTemplatePath(path)) {
			return l.gather(t, part)
		}
		name, err := l.include(part, key == "type")
		if err != nil && catalog.Locate(err, part.Position).Position == part.Position { // not one from inside the file
			return nil, function.Within(err, part.Position, key+" '"+path+"'")
		}
		if err != nil || name == path {
			return part, err
		}
		return function.Literal(value.NewFrozenString(name), part.Position), nil
	})
}
