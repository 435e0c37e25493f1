drupal-config = Bridge config
drupal-plugin = Tool API plugin
drupal-plugin-hint = Suggests the plugins that your other configs point at.
drupal-wire-name = Wire name
drupal-wire-name-hint = What MCP clients list and call.
drupal-not-synced = The title, schemas and hints appear once the site lists this tool. Export the config, import it on the site, run drush cache:rebuild, then refresh.
drupal-open-sync = Compare with the site
