# The WinForms window that `paneproof doctor --self-test` drives, with default bindings and ordinary handlers. Under
# Windows PowerShell it is in .NET Framework's legacy accessibility mode.
Add-Type -AssemblyName System.Windows.Forms, System.Drawing, System.Data
. (Join-Path $PSScriptRoot 'customer.ps1')
[System.Windows.Forms.Application]::EnableVisualStyles()

$form = New-Object System.Windows.Forms.Form -Property @{ Text = 'paneproof self-test: WinForms'; Width = 460; Height = 520 }
$column = New-Object System.Windows.Forms.FlowLayoutPanel -Property @{ Dock = 'Fill'; FlowDirection = 'TopDown'; WrapContents = $false }

function Add-Control([string]$kind, [hashtable]$properties = @{}, [string]$label) {
    if ($label) { [void](Add-Control Label @{ Text = $label; AutoSize = $true }) }
    $control = New-Object "System.Windows.Forms.$kind" -Property $properties
    $column.Controls.Add($control)
    $control
}

$name = Add-Control TextBox @{ Width = 200 } 'Name:'
[void]$name.DataBindings.Add('Text', $customer, 'Name')
$seats = Add-Control NumericUpDown @{ Value = 1 } 'Seats:'
$seats.add_ValueChanged({ $customer.Seats = $seats.Value })
$express = Add-Control CheckBox @{ Text = 'Express' }
$express.add_Click({ $customer.Express = $express.Checked })
(Add-Control RadioButton @{ Text = 'Basic'; Checked = $true }).add_Click({ $customer.Plan = 'Basic' })
(Add-Control RadioButton @{ Text = 'Premium' }).add_Click({ $customer.Plan = 'Premium' })
$country = Add-Control ComboBox @{ DropDownStyle = 'DropDownList' } 'Country:'
$country.Items.AddRange($countries)
$country.SelectedIndex = 0
$country.add_SelectionChangeCommitted({ $customer.Country = $country.SelectedItem })

$grid = Add-Control DataGridView @{ AccessibleName = 'Orders'; Width = 400; Height = 120; ReadOnly = $true; AllowUserToAddRows = $false }
$grid.DataSource = $orders
$grid.add_Scroll({ if ($_.ScrollOrientation -eq 'HorizontalScroll') { Write-Account 'scrolled' } })

(Add-Control Button @{ Text = 'Save' }).add_Click({ Save-Customer })
(Add-Control Button @{ Text = 'Ask' }).add_Click({
    $question = New-Object System.Windows.Forms.Form -Property @{ Text = 'Question'; Width = 200; Height = 100 }
    $question.Controls.Add((New-Object System.Windows.Forms.Button -Property @{ Text = 'Dismiss'; DialogResult = 'Cancel' }))
    # A window without a handle is no owner.
    [void]$question.ShowDialog((New-Object System.Windows.Forms.NativeWindow))
    Write-Account 'answered'
})

$export = New-Object System.Windows.Forms.ToolStripMenuItem 'Export'
$export.add_Click({
    $dialog = New-Object System.Windows.Forms.SaveFileDialog -Property @{ FileName = 'default.txt'; DefaultExt = 'txt' }
    if ($dialog.ShowDialog($form) -eq 'OK') { Write-ChosenFile $dialog.FileName }
})
$file = New-Object System.Windows.Forms.ToolStripMenuItem 'File'
[void]$file.DropDownItems.Add($export)
$form.MainMenuStrip = New-Object System.Windows.Forms.MenuStrip
[void]$form.MainMenuStrip.Items.Add($file)
$form.Controls.AddRange(@($column, $form.MainMenuStrip))
[System.Windows.Forms.Application]::Run($form)
