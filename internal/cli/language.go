package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/source"
)

const (
	languagePuppet         = "puppet"
	languageCloudFormation = string(document.CloudFormation)
	languageHeat           = string(document.Heat)
)

// identify settles the language of the target and the root of the paths in the output, and refuses flags that are
// for another language.
func (s *settings) identify() error {
	info, err := os.Stat(s.target)
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", s.target, errors.Unwrap(err))
	}
	if s.output.Root = s.target; !info.IsDir() {
		s.output.Root = filepath.Dir(s.target)
	}
	switch {
	case s.language != "":
	case info.IsDir() || filepath.Ext(s.target) == ".pp":
		s.language = languagePuppet
	default:
		if s.language, err = templateLanguage(s.target); err != nil {
			return err
		}
	}
	for _, f := range s.typed {
		if f.languages != nil && !slices.Contains(f.languages, s.language) {
			return usagef("--%s is for %s, and the target is %s", f.name, listed(f.languages), s.language)
		}
	}
	if format := s.output.Format; format == report.Puppet && s.language != languagePuppet ||
		format.IsTemplate() && s.language != languageCloudFormation {
		return usagef("--format %s does not go with a target that is %s", format, s.language)
	}
	return nil
}

func templateLanguage(file string) (string, error) {
	text, err := source.NewStore(nil).Reader().Read(file)
	if err != nil {
		return "", err
	}
	language, err := document.Detect(file, text)
	if err != nil && !slices.Contains([]string{".yaml", ".yml", ".json", ".template"}, filepath.Ext(file)) {
		failure := *catalog.Locate(err, catalog.Position{})
		failure.Text += " (if the file holds Puppet code, give --lang puppet)"
		return "", &failure
	}
	return string(language), err
}
