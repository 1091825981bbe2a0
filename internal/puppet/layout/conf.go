package layout

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
)

// conf is what environment.conf says, with absolute paths.
type conf struct {
	manifest     string
	modulePath   []string
	dataProvider string
	warnings     []catalog.Message
}

func readConf(files *source.Reader, root, name string) (*conf, error) {
	result := &conf{manifest: path.Join(root, "manifests"), modulePath: []string{path.Join(root, "modules")}}
	file := path.Join(root, "environment.conf")
	if files.Kind(file) != source.File {
		return result, nil
	}
	text, err := files.Read(file)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(textfile.RefuseUTF16(file, text, "Puppet"), textfile.Check(file, text)); err != nil {
		return nil, err
	}
	if strings.HasPrefix(text, textfile.Mark) {
		return nil, catalog.Errorf(catalog.Position{File: file, Line: 1},
			"The file starts with a byte order mark, which Puppet refuses; save it without one").WithCode(textfile.Code)
	}
	inMain := true
	for i, line := range strings.Split(text, "\n") {
		at := catalog.Position{File: file, Line: i + 1}
		line = strings.TrimSpace(line)
		key, setting, isSetting := strings.Cut(line, "=")
		key, setting = strings.TrimSpace(key), strings.ReplaceAll(unquote(strings.TrimSpace(setting)), "$environment", name)
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[' && strings.HasSuffix(line, "]"):
			if inMain = line == "[main]"; !inMain {
				result.warn(at, "environment.conf has no sections, so "+line+" is ignored")
			}
		case !isSetting || strings.ContainsAny(key, " \t"):
			return nil, catalog.Errorf(at, "Could not match line %q: a line of environment.conf is 'setting = value'", line)
		case !inMain:
		case key == "manifest":
			result.manifest = absolute(root, setting)
		case key == "environment_data_provider":
			result.dataProvider = setting
		case key == "modulepath":
			if result.modulePath, err = expandModulePath(files, root, setting); err != nil {
				return nil, catalog.Locate(err, at)
			}
		case !slices.Contains(agentSettings(), key):
			result.warn(at, "environment.conf has no setting '"+key+"', so it is ignored")
		}
	}
	return result, nil
}

// agentSettings are valid, and do not change what is compiled.
func agentSettings() []string {
	return []string{"config_version", "environment_timeout", "static_catalogs", "rich_data"}
}

func (c *conf) warn(at catalog.Position, text string) {
	c.warnings = append(c.warnings, catalog.Message{Level: catalog.LevelWarning, Code: "environment-conf", Text: text, Position: at})
}

func unquote(text string) string {
	if len(text) >= 2 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		return text[1 : len(text)-1]
	}
	return text
}

// expandModulePath leaves out entries such as $basemodulepath, which name folders of a server.
func expandModulePath(files *source.Reader, root, setting string) ([]string, error) {
	folders := []string{}
	for folder := range strings.SplitSeq(setting, ":") {
		switch {
		case folder == "" || folder[0] == '$':
		case strings.ContainsAny(folder, "*?[{"):
			found, err := files.Glob(absolute(root, folder))
			if err != nil {
				return nil, err
			}
			folders = append(folders, found...)
		default:
			folders = append(folders, absolute(root, folder))
		}
	}
	return folders, nil
}

func absolute(root, file string) string {
	if source.IsAbs(file) {
		return path.Clean(file)
	}
	return path.Join(root, file)
}
