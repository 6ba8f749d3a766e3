import { readFileSync } from 'node:fs'
import { extname } from 'node:path'
import { zipSync } from 'fflate'
import { LANGUAGES } from '../../editors/vscode/languages.ts'
import manifest from '../../editors/vscode/package.json'
import { version } from '../../package.json'
import { bundle } from '../build/bundle.ts'
import { asset, type OutputFile } from '../build/dist.ts'
import { licences } from '../build/licences.ts'

const json = (name: string, value: object): OutputFile =>
  asset(name, JSON.stringify(value, null, 2))

/** A `.vsix` is a zip of the extension's folder and two manifests. `parts` are those of dist/. */
export async function packExtension(parts: Record<string, OutputFile[]>): Promise<Uint8Array> {
  const code = await bundle({
    input: 'editors/vscode/src/extension.ts',
    platform: 'node',
    external: ['vscode'],
    // The client library installs its transport when it is imported.
    treeshake: { moduleSideEffects: (id) => id.includes('node_modules') },
    output: { format: 'cjs', entryFileNames: 'extension.cjs', codeSplitting: false, minify: true },
  })
  const files = new Map<string, string | Uint8Array>()
  const add = (folder: string, all: OutputFile[]): void => {
    for (const one of all)
      files.set(folder + one.fileName, one.type === 'chunk' ? one.code : one.source)
  }
  add('extension/', [
    ...code,
    ...declarations(),
    licences([code, ...Object.values(parts)].flat()),
    asset('README.md', readFileSync('editors/vscode/README.md')),
    asset('LICENSE.txt', readFileSync('LICENSE')),
  ])
  for (const [name, part] of Object.entries(parts)) add(`extension/dist/${name}/`, part)
  files.set('extension.vsixmanifest', PACKAGE_MANIFEST)
  files.set('[Content_Types].xml', contentTypes([...files.keys()]))
  return zipSync(Object.fromEntries([...files].map(([name, data]) => [name, Buffer.from(data)])))
}

/** package.json, and the files that it names for each language. */
function declarations(): OutputFile[] {
  const languages = LANGUAGES.map(({ id, extension, title }) => ({
    id,
    // The server's hovers name their code by extension.
    aliases: extension ? [title, extension.slice(1)] : [],
    extensions: extension ? [extension] : [],
    configuration: `./languages/${id}.json`,
  }))
  const grammars = LANGUAGES.map(({ id }) => ({
    language: id,
    scopeName: `source.${id}`,
    path: `./languages/${id}.tmLanguage.json`,
  }))
  const contributes = { ...manifest.contributes, languages, grammars }
  return [
    json('package.json', { ...manifest, version, contributes }),
    ...LANGUAGES.flatMap(({ id, configuration, patterns }) => [
      json(`languages/${id}.json`, configuration),
      json(`languages/${id}.tmLanguage.json`, { scopeName: `source.${id}`, patterns }),
    ]),
  ]
}

const XML = '<?xml version="1.0" encoding="utf-8"?>'

const PACKAGE_MANIFEST = `${XML}
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${version}" Publisher="${manifest.publisher}"/>
    <DisplayName>${manifest.displayName}</DisplayName>
    <Description xml:space="preserve">${manifest.description}</Description>
    <Categories>${manifest.categories}</Categories>
    <Properties>
      <Property Id="Microsoft.VisualStudio.Code.Engine" Value="${manifest.engines.vscode}"/>
    </Properties>
    <License>extension/LICENSE.txt</License>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.Details" Path="extension/README.md" Addressable="true"/>
  </Assets>
</PackageManifest>
`

function contentTypes(names: string[]): string {
  const types = [...new Set(names.map(extname))].map(
    (extension) => `<Default Extension="${extension}" ContentType="application/octet-stream"/>`,
  )
  return `${XML}\n<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${types.join('')}</Types>\n`
}
